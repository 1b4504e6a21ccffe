/**
 * The files that a VM sees: a synchronous subset of POSIX.
 *
 * Paths are absolute, with `/` between names, and may hold `.`, `..` and doubled slashes. Failures are `ErrnoError`s.
 * Any other error is a fault of the host, and must stop the VM instead of becoming a Java exception.
 */
export interface FileSystem {
  /** `mode` gives the permissions of a file that this call creates. A directory can be opened for reading. */
  open(path: string, flags: OpenFlags, mode?: number): OpenFile;
  stat(path: string): FileStatus;
  /** As `stat`, but describes a symbolic link itself. */
  lstat(path: string): FileStatus;
  /** Throws unless the file exists and allows every bit of `modes` (see `Access`). */
  access(path: string, modes: number): void;
  /** The names in a directory, without `.` and `..`. */
  readdir(path: string): string[];
  mkdir(path: string, mode?: number): void;
  rmdir(path: string): void;
  unlink(path: string): void;
  rename(from: string, to: string): void;
  link(existing: string, path: string): void;
  /** `target` is stored as given, and may be relative. */
  symlink(target: string, path: string): void;
  readlink(path: string): string;
  realpath(path: string): string;
  chmod(path: string, mode: number): void;
  /** An id of -1 is left as it is. */
  chown(path: string, uid: number, gid: number, followLinks: boolean): void;
  utimes(path: string, accessedNs: bigint, modifiedNs: bigint, followLinks: boolean): void;
  statvfs(path: string): VolumeStatus;
}

/**
 * An open file. It has no position of its own: the VM keeps positions in its saved state, so that a checkpoint can be
 * restored by opening the file again.
 */
export interface OpenFile {
  /** False for a pipe, a terminal or a device, which ignores every `position` below. */
  readonly seekable: boolean;
  /** Returns the number of bytes read, which is 0 only at the end of the file or for an empty `target`. */
  read(target: Uint8Array, position: number): number;
  /** Writes all of `source`, and returns its length. A file opened with `append` ignores `position`. */
  write(source: Uint8Array, position: number): number;
  stat(): FileStatus;
  truncate(size: number): void;
  sync(): void;
  chmod(mode: number): void;
  chown(uid: number, gid: number): void;
  utimes(accessedNs: bigint, modifiedNs: bigint): void;
  close(): void;
}

export interface OpenFlags {
  readonly read?: boolean;
  readonly write?: boolean;
  readonly append?: boolean;
  readonly create?: boolean;
  /** With `create`: fail with EEXIST if the name exists. */
  readonly exclusive?: boolean;
  readonly truncate?: boolean;
  /** Fail with ELOOP if the last name is a symbolic link. */
  readonly noFollow?: boolean;
}

export interface FileStatus {
  /** `st_mode`: one `FileType` and the permission bits. */
  readonly mode: number;
  readonly size: number;
  readonly inode: bigint;
  readonly device: bigint;
  /** `st_rdev`: the device that a special file stands for. */
  readonly specialDevice: bigint;
  readonly links: number;
  readonly uid: number;
  readonly gid: number;
  /** Times are nanoseconds since 1970. */
  readonly accessedNs: bigint;
  readonly modifiedNs: bigint;
  readonly changedNs: bigint;
  readonly createdNs: bigint;
}

export interface VolumeStatus {
  readonly blockSize: number;
  readonly blocks: number;
  readonly freeBlocks: number;
  readonly availableBlocks: number;
}

export const FileType = {
  mask: 0o170000,
  fifo: 0o010000,
  characterDevice: 0o020000,
  directory: 0o040000,
  blockDevice: 0o060000,
  regular: 0o100000,
  symbolicLink: 0o120000,
  socket: 0o140000,
} as const;

export const Access = { exists: 0, execute: 1, write: 2, read: 4 } as const;

export function fileType(status: Pick<FileStatus, "mode">): number {
  return status.mode & FileType.mask;
}

/** Linux's numbers and glibc's words, whatever the host: the class library is always a Linux one. */
const errnos = {
  EPERM: [1, "Operation not permitted"],
  ENOENT: [2, "No such file or directory"],
  EINTR: [4, "Interrupted system call"],
  EIO: [5, "Input/output error"],
  ENXIO: [6, "No such device or address"],
  EBADF: [9, "Bad file descriptor"],
  EAGAIN: [11, "Resource temporarily unavailable"],
  ENOMEM: [12, "Cannot allocate memory"],
  EACCES: [13, "Permission denied"],
  EBUSY: [16, "Device or resource busy"],
  EEXIST: [17, "File exists"],
  EXDEV: [18, "Invalid cross-device link"],
  ENODEV: [19, "No such device"],
  ENOTDIR: [20, "Not a directory"],
  EISDIR: [21, "Is a directory"],
  EINVAL: [22, "Invalid argument"],
  ENFILE: [23, "Too many open files in system"],
  EMFILE: [24, "Too many open files"],
  ENOTTY: [25, "Inappropriate ioctl for device"],
  ETXTBSY: [26, "Text file busy"],
  EFBIG: [27, "File too large"],
  ENOSPC: [28, "No space left on device"],
  ESPIPE: [29, "Illegal seek"],
  EROFS: [30, "Read-only file system"],
  EMLINK: [31, "Too many links"],
  EPIPE: [32, "Broken pipe"],
  ENAMETOOLONG: [36, "File name too long"],
  ENOSYS: [38, "Function not implemented"],
  ENOTEMPTY: [39, "Directory not empty"],
  ELOOP: [40, "Too many levels of symbolic links"],
  ENODATA: [61, "No data available"],
  ENOTSUP: [95, "Operation not supported"],
  EDQUOT: [122, "Disk quota exceeded"],
} as const;

export type ErrnoCode = keyof typeof errnos;

export function isErrnoCode(code: unknown): code is ErrnoCode {
  return typeof code === "string" && Object.hasOwn(errnos, code);
}

export function strerror(errno: number): string {
  return Object.values(errnos).find(([number]) => number === errno)?.[1] ?? `Unknown error ${errno}`;
}

/** A failure that Java code may see. Its message is `strerror`'s, which the library puts into its exceptions. */
export class ErrnoError extends Error {
  readonly code: ErrnoCode;
  readonly errno: number;

  constructor(code: ErrnoCode) {
    super(errnos[code][1]);
    this.name = "ErrnoError";
    this.code = code;
    this.errno = errnos[code][0];
  }
}
