// The host names one user, the owner of the home folder. The library shows other users and all groups by number.

import { statIfPresent } from "../../host/files.ts";
import type { Vm } from "../../vm.ts";
import { files } from "./descriptors.ts";

export function userId(vm: Vm): number {
  return statIfPresent(files(vm), vm.host.userHome)?.uid ?? -1;
}

export function groupId(vm: Vm): number {
  return statIfPresent(files(vm), vm.host.userHome)?.gid ?? -1;
}
