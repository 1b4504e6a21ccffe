import { NATIVE } from "../../../../memory/layout.ts";
import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";

type Properties = Record<string, string | undefined>;

/** From a locale such as `de_DE.UTF-8`. */
function localeOf({ host }: Vm, category: string): { language: string; country: string | undefined } {
  const { LC_ALL, LANG } = host.environment;
  const parts = /^([a-z]{2,3})(?:_([A-Z]{2}))?(?:[.@]|$)/.exec(LC_ALL || host.environment[category] || LANG || "");
  return { language: parts?.[1] ?? "en", country: parts?.[2] };
}

/** By the names of `SystemProps.Raw`'s indices. The image always holds a Linux JDK's classes. */
function platformProperties(vm: Vm): Properties {
  const { host } = vm;
  const [display, format] = [localeOf(vm, "LC_MESSAGES"), localeOf(vm, "LC_CTYPE")];
  return {
    display_language: display.language,
    display_country: display.country,
    format_language: format.language,
    format_country: format.country,
    ...vm.release.platformProperties,
    sun_jnu_encoding: "UTF-8",
    file_separator: "/",
    path_separator: ":",
    line_separator: "\n",
    java_io_tmpdir: "/tmp",
    os_name: "Linux",
    os_arch: "wasm32",
    os_version: "0",
    sun_arch_data_model: "64",
    sun_cpu_endian: "little",
    sun_io_unicode_encoding: "UnicodeLittle",
    user_dir: host.workingDirectory,
    user_home: host.userHome,
    user_name: host.userName,
  };
}

function vmProperties(vm: Vm): Properties {
  const { host, options } = vm;
  const { launch } = vm.life.state;
  const versions = vm.loading.loadBoot("java/lang/VersionProps");
  vm.initialization.link(versions);
  const libraryVersion = vm.strings.read(
    vm.memory.reference(versions.mirror + versions.field("VERSION_NUMBER").offset),
  );
  const addedModules = Object.keys(options.properties).filter((key) => key.startsWith("jdk.module.addmods.")).length;
  return {
    "java.home": host.javaHome,
    "java.class.path": options.classPath,
    "java.library.path": "",
    "sun.boot.library.path": `${host.javaHome}/lib`,
    "java.vm.specification.name": "Java Virtual Machine Specification",
    "java.vm.specification.vendor": "Oracle Corporation",
    "java.vm.specification.version": String(vm.release.feature),
    "java.vm.name": "Vitrine",
    "java.vm.vendor": "Vitrine",
    "java.vm.version": libraryVersion,
    "java.vm.info": `${vm.options.compilation} mode`,
    // Below what native memory holds, so that the library frees unreachable buffers before an allocation fails.
    "sun.nio.MaxDirectMemorySize": String(Math.min(options.maxHeapBytes, (NATIVE.end - NATIVE.start) * 0.75)),
    // HotSpot drops it under -Xint. Here that would change the boot's ticks, which are the same in every mode.
    "sun.management.compiler": "Vitrine WebAssembly Compiler",
    "java.awt.headless": "true",
    // Otherwise a library that wants an agent starts a second process to attach it.
    "jdk.attach.allowAttachSelf": "true",
    "jdk.debug": "release",
    // The library then maps only the index of `lib/modules`, and reads the rest by position.
    "jdk.image.use.jvm.map": "false",
    "jdk.image.map.all": "false",
    "jdk.boot.class.path.append": options.bootClassPath.join(":") || undefined,
    "jdk.module.main": launch?.mode === "module" ? launch.name.split("/")[0] : undefined,
    [`jdk.module.addmods.${addedModules}`]:
      launch?.mode === "module" && options.javaAgents.length > 0 ? "java.instrument" : undefined,
    ...options.properties,
  };
}

export const systemPropsNatives = natives("jdk/internal/util/SystemProps$Raw", {
  "static platformProperties()[Ljava/lang/String;": (vm) => {
    const raw = vm.bootClass("jdk/internal/util/SystemProps$Raw");
    const constant = (name: string): number => Number(vm.objects.read(raw.mirror, raw.field(name)));
    const values = new Array<string | undefined>(constant("FIXED_LENGTH")).fill(undefined);
    for (const [name, value] of Object.entries(platformProperties(vm))) values[constant(`_${name}_NDX`)] = value;
    return vm.arrays.ofStrings(values);
  },
  "static vmProperties()[Ljava/lang/String;": (vm) =>
    vm.arrays.ofStrings(Object.entries(vmProperties(vm)).flatMap((entry) => (entry[1] === undefined ? [] : entry))),
});
