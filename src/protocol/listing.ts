import type { FailedEvent } from "./common.ts";

/** `subject` is a class file, or the binary name of one of the JDK's classes. */
export interface ListingCommand {
  id: number;
  imageUrl: string;
  subject: Uint8Array | string;
}

export type ListingEvent =
  | { type: "listed"; id: number; listing: ClassListing }
  | { type: "refused"; id: number; message: string }
  | FailedEvent;

/** A whole class as text, in the manner of `javap -c -p`. A row is a line of that text, from 1. */
export interface ClassListing {
  /** The binary name. */
  name: string;
  text: string;
  /** Fields, then methods. A method's instructions take the rows that follow its own. */
  members: { name: string; descriptor: string; row: number; instructions: { bci: number; line?: number }[] }[];
}
