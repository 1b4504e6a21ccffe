import { describePart } from "./suite.ts";

describePart(2);
