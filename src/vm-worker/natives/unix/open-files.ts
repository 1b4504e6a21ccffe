import { ErrnoError, type FileStatus, FileType, type OpenFile, type OpenFlags } from "../../host/file-system.ts";
import type { Console } from "../../host/host.ts";
import { VmFailure, WaitForInput } from "../../runtime/requests.ts";

/** What POSIX calls an open file description: plain data, from which a restored VM opens the file again. */
export interface Description {
  /** Absolute. It follows the file through renames. */
  path: string;
  readonly flags: OpenFlags;
  /** The device and inode, which tell when two descriptions are of one file. */
  readonly identity: string;
  position: number;
  /** Its ends share it. */
  readonly pipe?: Pipe;
  /** A selector's descriptors, and the events that it wants of each. */
  readonly interests?: Map<number, number> | undefined;
}

export interface Pipe {
  /** Written, and not yet read. */
  bytes: Uint8Array;
  hasReader: boolean;
  hasWriter: boolean;
  /** Such a writer must write all or nothing, so it may overfill the pipe. */
  isWriterBlocking?: boolean;
}

export const STANDARD_STREAMS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];

export function identityOf({ device, inode }: FileStatus): string {
  return `${device}:${inode}`;
}

function failing(error: () => Error): OpenFile {
  const fail = (): never => {
    throw error();
  };
  const operations = { read: fail, write: fail, stat: fail, truncate: fail, sync: fail };
  return { seekable: false, ...operations, chmod: fail, chown: fail, utimes: fail, close() {} };
}

/** All of a pipe but its reading and writing. */
export function fifo(inode: number): OpenFile {
  const times = { accessedNs: 0n, modifiedNs: 0n, changedNs: 0n, createdNs: 0n };
  const identity = { inode: BigInt(inode), device: 0n, specialDevice: 0n };
  return {
    ...failing(() => new ErrnoError("EINVAL")),
    stat: () => ({ mode: FileType.fifo | 0o600, size: 0, links: 1, uid: 0, gid: 0, ...identity, ...times }),
  };
}

/** A standard stream, which looks like a pipe. */
export function standardStream(console: Console, stream: number): OpenFile {
  return {
    ...fifo(stream),
    read(target) {
      if (stream !== 0) throw new ErrnoError("EBADF");
      if (target.length === 0) return 0;
      const count = console.read(target);
      if (count === 0) throw new WaitForInput();
      return Math.max(count, 0);
    },
    write(source) {
      if (stream !== 1 && stream !== 2) throw new ErrnoError("EBADF");
      console.write(stream, source);
      return source.length;
    },
  };
}

/** Stands for a file that was open at a checkpoint and has no name now. A run that never touches it goes on. */
export function lostFile(path: string): OpenFile {
  return failing(() => new VmFailure(`${path} was open at the checkpoint, and has been deleted or replaced`));
}
