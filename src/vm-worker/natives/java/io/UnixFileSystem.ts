import { Access, type FileSystem, FileType, fileType } from "../../../host/file-system.ts";
import { NULL, type Ref } from "../../../memory/layout.ts";
import { nonNull } from "../../../runtime/requests.ts";
import type { Vm } from "../../../vm.ts";
import { natives, nothingToDo } from "../../native.ts";
import { absolutePath, descriptors, files } from "../../unix/descriptors.ts";
import { ioException, onErrno, orElse, orIOException, succeeds } from "../../unix/errors.ts";

const EXISTS = 1;
const REGULAR = 2;
const DIRECTORY = 4;
const NAME_MAX = 255;
const NANOS_PER_MILLI = 1_000_000n;

function pathOf(vm: Vm, file: Ref): string {
  return absolutePath(vm, vm.strings.read(vm.objects.getReference(nonNull(file), "path")));
}

/** `java.io.File` answers false for every failure. */
function attempt(vm: Vm, file: Ref, action: (host: FileSystem, path: string) => unknown): boolean {
  return succeeds(() => action(files(vm), pathOf(vm, file)));
}

function changeMode(vm: Vm, file: Ref, bits: number, enable: boolean): boolean {
  return attempt(vm, file, (host, path) => {
    const mode = host.stat(path).mode & ~FileType.mask;
    host.chmod(path, enable ? mode | bits : mode & ~bits);
  });
}

/** Resolves the longest prefix that exists, and tidies the rest by its spelling alone. */
function canonicalize(host: FileSystem, path: string): string {
  return onErrno(
    () => host.realpath(path),
    (error) => {
      if (!["ENOENT", "ENOTDIR", "EACCES"].includes(error.code) || path === "/") throw error;
      const slash = path.lastIndexOf("/");
      const parent = canonicalize(host, path.slice(0, slash) || "/");
      const name = path.slice(slash + 1);
      if (name === "..") return parent.slice(0, parent.lastIndexOf("/")) || "/";
      return name === "." || name === "" ? parent : `${parent === "/" ? "" : parent}/${name}`;
    },
  );
}

export const unixFileSystemNatives = natives("java/io/UnixFileSystem", {
  "static initIDs()V": nothingToDo,
  "canonicalize0(Ljava/lang/String;)Ljava/lang/String;": (vm, _, path) =>
    vm.strings.create(orIOException(() => canonicalize(files(vm), absolutePath(vm, vm.strings.read(path))))),
  "getBooleanAttributes0(Ljava/io/File;)I": (vm, _, file) =>
    orElse(0, () => {
      const type = fileType(files(vm).stat(pathOf(vm, file)));
      return EXISTS | (type === FileType.regular ? REGULAR : 0) | (type === FileType.directory ? DIRECTORY : 0);
    }),
  "checkAccess(Ljava/io/File;I)Z": (vm, _, file, access) =>
    attempt(vm, file, (host, path) => host.access(path, access)),
  "getLastModifiedTime(Ljava/io/File;)J": (vm, _, file) =>
    orElse(0n, () => files(vm).stat(pathOf(vm, file)).modifiedNs / NANOS_PER_MILLI),
  "getLength(Ljava/io/File;)J": (vm, _, file) => orElse(0, () => files(vm).stat(pathOf(vm, file)).size),
  "setPermission(Ljava/io/File;IZZ)Z": (vm, _, file, access, enable, ownerOnly) =>
    changeMode(vm, file, access * (ownerOnly ? 0o100 : 0o111), enable),
  "setReadOnly(Ljava/io/File;)Z": (vm, _, file) => changeMode(vm, file, Access.write * 0o111, false),
  "createFileExclusively(Ljava/lang/String;)Z": (vm, _, name) =>
    onErrno(
      () => {
        files(vm)
          .open(absolutePath(vm, vm.strings.read(name)), { write: true, create: true, exclusive: true })
          .close();
        return true;
      },
      (error) => {
        if (error.code === "EEXIST") return false;
        throw ioException(error.message);
      },
    ),
  "delete0(Ljava/io/File;)Z": (vm, _, file) =>
    attempt(vm, file, (host, path) =>
      fileType(host.lstat(path)) === FileType.directory ? host.rmdir(path) : host.unlink(path),
    ),
  "list(Ljava/io/File;)[Ljava/lang/String;": (vm, _, file) =>
    orElse(NULL, () => vm.arrays.ofStrings(files(vm).readdir(pathOf(vm, file)))),
  "createDirectory(Ljava/io/File;)Z": (vm, _, file) => attempt(vm, file, (host, path) => host.mkdir(path)),
  "rename0(Ljava/io/File;Ljava/io/File;)Z": (vm, _, from, to) =>
    succeeds(() => descriptors(vm).rename(pathOf(vm, from), pathOf(vm, to))),
  "setLastModifiedTime(Ljava/io/File;J)Z": (vm, _, file, millis) =>
    attempt(vm, file, (host, path) => host.utimes(path, host.stat(path).accessedNs, millis * NANOS_PER_MILLI, true)),
  "getSpace(Ljava/io/File;I)J": (vm, _, file, which) =>
    orElse(0, () => {
      const { blockSize, blocks, availableBlocks, freeBlocks } = files(vm).statvfs(pathOf(vm, file));
      return blockSize * [blocks, freeBlocks, availableBlocks][which];
    }),
  "getNameMax0(Ljava/lang/String;)J": () => NAME_MAX,
});
