import { Binary, FileCode, FileText, Package } from "lucide-react";
import type { ReactNode } from "react";
import { isCode, isJar, isSource } from "../workspace/paths.ts";

export function FileIcon({ path }: { path: string }): ReactNode {
  if (isSource(path)) return <FileCode aria-hidden className="tone-accent" />;
  const Icon = isJar(path) ? Package : isCode(path) ? Binary : FileText;
  return <Icon aria-hidden className="tone-muted" />;
}
