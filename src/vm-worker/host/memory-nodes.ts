import type { FileContent } from "./file-content.ts";
import { ErrnoError } from "./file-system.ts";

export interface NodeAttributes {
  /** The type and the permissions, as in `st_mode`. */
  mode: number;
  readonly inode: number;
  links: number;
  uid: number;
  gid: number;
  accessedNs: bigint;
  modifiedNs: bigint;
  changedNs: bigint;
  readonly createdNs: bigint;
}

export interface FileNode extends NodeAttributes {
  readonly kind: "file";
  readonly content: FileContent;
  /** Differs after every change of the content, and between any two files. */
  revision: number;
}

export interface DirectoryNode extends NodeAttributes {
  readonly kind: "directory";
  readonly entries: Map<string, MemoryNode>;
}

export interface LinkNode extends NodeAttributes {
  readonly kind: "link";
  readonly target: string;
}

/** An inode of a `MemoryFileSystem`. */
export type MemoryNode = FileNode | DirectoryNode | LinkNode;

/** Where a path leads: a name in an existing directory, which may or may not hold it. */
export interface Place {
  readonly parent: DirectoryNode;
  /** Empty for the root. */
  readonly name: string;
  readonly node: MemoryNode | undefined;
  /** The path with no `.`, `..` or symbolic link in it. */
  readonly path: string;
}

const maxLinksFollowed = 40;
const maxNameLength = 255;
const maxPathLength = 4095;

/** Path resolution as in path_resolution(7). */
export function locate(root: DirectoryNode, path: string, followLastLink: boolean): Place {
  if (path === "") throw new ErrnoError("ENOENT");
  const pending = path.split("/").reverse();
  const top: Place = { parent: root, name: "", node: root, path: "/" };
  const trail: Place[] = [];
  let linksFollowed = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    const { node: parent, path: parentPath } = trail.at(-1) ?? top;
    if (parent === undefined) {
      if (name === "") continue;
      throw new ErrnoError("ENOENT");
    }
    if (parent.kind !== "directory") throw new ErrnoError("ENOTDIR");
    if (name === "" || name === ".") continue;
    if (name === "..") {
      trail.pop();
      continue;
    }
    if (name.length > maxNameLength || parentPath.length + 1 + name.length > maxPathLength)
      throw new ErrnoError("ENAMETOOLONG");
    const node = parent.entries.get(name);
    if (node?.kind === "link" && (followLastLink || pending.length > 0)) {
      if (++linksFollowed > maxLinksFollowed) throw new ErrnoError("ELOOP");
      if (node.target.startsWith("/")) trail.length = 0;
      pending.push(...node.target.split("/").reverse());
    } else {
      trail.push({ parent, name, node, path: `${parent === root ? "" : parentPath}/${name}` });
    }
  }
  return trail.at(-1) ?? top;
}

/** A deep copy in which two names of one file still name one file. */
export function cloneNode(node: MemoryNode, copies = new Map<MemoryNode, MemoryNode>()): MemoryNode {
  let copy = copies.get(node);
  if (copy) return copy;
  if (node.kind === "directory") {
    copy = { ...node, entries: new Map([...node.entries].map(([name, child]) => [name, cloneNode(child, copies)])) };
  } else {
    copy = node.kind === "file" ? { ...node, content: node.content.clone() } : { ...node };
  }
  copies.set(node, copy);
  return copy;
}

/** Every file below `directory`, with its path from there. Renaming can nest folders deeper than the host's stack. */
export function* filesBelow(directory: DirectoryNode): Generator<[string, FileNode]> {
  const pending: [string, DirectoryNode][] = [["", directory]];
  for (const [prefix, { entries }] of pending) {
    for (const [name, node] of entries) {
      if (node.kind === "directory") pending.push([`${prefix}${name}/`, node]);
      else if (node.kind === "file") yield [prefix + name, node];
    }
  }
}
