import { Zap } from "lucide-react";
import type { ReactNode } from "react";
import { useApp } from "../app-store.ts";
import { CommandButton } from "../components/buttons.tsx";
import { hasUnappliedEdits } from "../store/hotswap.ts";
import { isLive } from "../store/session.ts";
import "./hotswap.css";

/** It lights up while the editor holds code that the program does not run. */
export function HotSwapButton(): ReactNode {
  const due = useApp((state) => isLive(state) && hasUnappliedEdits(state));
  return <CommandButton id="hotSwap" icon={Zap} className={due ? "hotswap-button due" : "hotswap-button"} />;
}
