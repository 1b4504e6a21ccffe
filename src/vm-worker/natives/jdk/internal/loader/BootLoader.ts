import { NULL, type Ref } from "../../../../memory/layout.ts";
import { BOOT_LOADER } from "../../../../runtime/java-class.ts";
import { langError } from "../../../../runtime/requests.ts";
import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";

/** The libraries whose natives the VM has built in, or explains in `omissions.ts`. */
const BUILT_IN =
  /^lib(zip|nio|net|jimage|management|management_ext|prefs|instrument|rmi|awt|fontmanager|freetype|javajpeg|lcms|mlib_image)\.so$/;
const JNI_VERSION_1_8 = 0x10008;

/** The packages of which the boot loader has loaded a class, with one such class each. */
function bootPackages({ classes }: Vm): Map<string, string> {
  const loaded = classes.loaded().filter((type) => type.isBoot && !type.isHidden && type.packageName !== "");
  return new Map(loaded.filter((type) => !type.component).map((type) => [type.packageName, type.name]));
}

/** A package of generated classes, such as proxies, has none. */
function locationOf({ modules, loading }: Vm, name: string, className: string): string | undefined {
  const module = modules.ofPackage(BOOT_LOADER, name);
  return module ? module.location : loading.bootClassPath.find(className)?.origin;
}

function load({ objects, strings }: Vm, library: Ref, name: Ref, isBuiltIn: boolean): boolean {
  if (!isBuiltIn)
    throw langError("UnsatisfiedLinkError", `${strings.read(name)}: Vitrine cannot load native libraries`);
  objects.setInt(library, "jniVersion", JNI_VERSION_1_8);
  return true;
}

export const loaderNatives = [
  natives("jdk/internal/loader/BootLoader", {
    "static setBootLoaderUnnamedModule0(Ljava/lang/Module;)V": ({ modules }, module) => modules.setBootUnnamed(module),
    "static getSystemPackageNames()[Ljava/lang/String;": (vm) =>
      vm.arrays.ofStrings([...bootPackages(vm)].filter((entry) => locationOf(vm, ...entry)).map(([name]) => name)),
    "static getSystemPackageLocation(Ljava/lang/String;)Ljava/lang/String;": (vm, given) => {
      const name = vm.strings.read(given);
      const className = bootPackages(vm).get(name);
      return className === undefined ? NULL : vm.strings.createOrNull(locationOf(vm, name, className));
    },
  }),
  natives("jdk/internal/loader/NativeLibraries", {
    "static findBuiltinLib(Ljava/lang/String;)Ljava/lang/String;": ({ strings }, file) =>
      strings.createOrNull(BUILT_IN.exec(strings.read(file))?.[1]),
    "static load(Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;Ljava/lang/String;ZZZ)Z": load,
    // Early 17.0.x releases.
    "static load(Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;Ljava/lang/String;ZZ)Z": load,
  }),
];
