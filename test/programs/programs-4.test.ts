import { describePart } from "./suite.ts";

describePart(4);
