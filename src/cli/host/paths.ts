import { isAbsolute, relative } from "node:path";

// The class library is a Linux one everywhere, so on Windows it sees `C:\work` as `/C:/work`.

const windows = process.platform === "win32";

export function toVmPath(hostPath: string): string {
  return windows ? hostPath.replaceAll("\\", "/").replace(/^(?=[A-Za-z]:)/, "/") : hostPath;
}

export function toHostPath(vmPath: string): string {
  return windows ? vmPath.replace(/^\/([A-Za-z]:)\/?/, "$1/") : vmPath;
}

/** A class path, whose entries the VM separates by `:`. That leaves no room for a drive, so they become relative. */
export function toVmClassPath(hostPaths: string): string {
  if (!windows) return hostPaths;
  const entries = hostPaths.split(";").map((entry) => (isAbsolute(entry) ? relative(".", entry) || "." : entry));
  return entries.map(toVmPath).join(":");
}
