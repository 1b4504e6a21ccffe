// What a class must satisfy to be defined (JVMS 5.3.5), in HotSpot's words.

import { classIndices } from "../../classfile/attributes.ts";
import { binaryName, packageOf } from "../../classfile/descriptors.ts";
import { checkFormat } from "../../classfile/format/format-check.ts";
import { isModule } from "../../classfile/format/pool-check.ts";
import { readClassFile, readVersion } from "../../classfile/reader.ts";
import { Access, type ClassFile, ClassFormatError } from "../../classfile/types.ts";
import { JAVA_1, JAVA_12, recompileAdvice } from "../../classfile/versions.ts";
import { classFileVersionOf } from "../host/java-release.ts";
import { LARGEST_SMALL_OBJECT } from "../memory/regions.ts";
import type { Vm } from "../vm.ts";
import { canAccessClass, describeModuleObstacle, isGeneratedAccessor } from "./access.ts";
import { canOverride } from "./class-layout.ts";
import { BOOT_LOADER, type JavaClass, type LoaderId } from "./java-class.ts";
import type { DefineRequest } from "./loading.ts";
import { langError } from "./requests.ts";

const PREVIEW = 0xffff;

export function versionFault(vm: Vm, name: string, major: number, minor: number): string | undefined {
  const subject = `${name} (class file version ${major}.${minor})`;
  const newest = classFileVersionOf(vm.release.feature);
  if (major < JAVA_1) return `${subject} was compiled with an invalid major version`;
  if (major > newest) {
    return (
      `${name} has been compiled by a more recent version of the Java Runtime (class file version ${major}.${minor}), ` +
      `this version of the Java Runtime only recognizes class file versions up to ${newest}.0\n` +
      recompileAdvice(major, newest)
    );
  }
  // From then on, the minor version only marks preview features.
  if (major < JAVA_12 || minor === 0) return undefined;
  if (minor !== PREVIEW) return `${subject} was compiled with an invalid non-zero minor version`;
  if (major !== newest) {
    return (
      `${subject} was compiled with preview features that are unsupported. This version of the Java Runtime only ` +
      `recognizes preview features for class file version ${newest}.${PREVIEW}`
    );
  }
  if (vm.options.enablePreview) return undefined;
  return `Preview features are not enabled for ${subject}. Try running with '--enable-preview'`;
}

/** A user's loader may claim any origin. */
export function comesFromImage(vm: Vm, { origin, loader }: DefineRequest): boolean {
  return origin?.startsWith("jrt:") === true && vm.loaders.isPermanent(loader);
}

/** HotSpot checks the spelling of names only for users' own loaders. */
function takesAnyName(vm: Vm, loader: LoaderId): boolean {
  return vm.loaders.isPermanent(loader) || !vm.options.verifiesRemote;
}

function parse(vm: Vm, request: DefineRequest, isFromImage: boolean): ClassFile {
  const { bytes, name = "<Unknown>", loader } = request;
  try {
    const { majorVersion, minorVersion } = readVersion(bytes);
    const fault = versionFault(vm, name, majorVersion, minorVersion);
    if (fault) throw langError("UnsupportedClassVersionError", fault);
    const classFile = readClassFile(bytes);
    // The boot loader's classes without a file are the library's own method handles.
    const isTrusted = isFromImage || (loader === BOOT_LOADER && request.isHidden);
    if (!isTrusted || vm.options.verifiesLocal) checkFormat(classFile, takesAnyName(vm, loader));
    return classFile;
  } catch (error) {
    if (!(error instanceof ClassFormatError)) throw error;
    const { message, namesClass } = error;
    const place =
      namesClass || message.startsWith("Truncated")
        ? ""
        : ` ${message.startsWith("Extra") ? "of" : "in"} class file ${name}`;
    throw langError("ClassFormatError", message + place);
  }
}

export function parseDefinition(vm: Vm, request: DefineRequest, isFromImage: boolean): ClassFile {
  const classFile = parse(vm, request, isFromImage);
  const { name } = classFile;
  if (!request.isHidden && request.name !== undefined && request.name !== name) {
    throw langError("NoClassDefFoundError", `${request.name} (wrong name: ${name})`);
  }
  if (isModule(classFile)) {
    throw langError("NoClassDefFoundError", `${name} is not a class because access_flag ACC_MODULE is set`);
  }
  if (name.startsWith("java/") && !vm.loaders.isPrivileged(request.loader)) {
    throw langError("SecurityException", `Prohibited package name: ${binaryName(packageOf(name))}`);
  }
  return classFile;
}

function sealingObstacle(vm: Vm, supertype: JavaClass, type: JavaClass): "module" | "package" | "unlisted" | undefined {
  const { classFile } = vm.classes.describedVersion(supertype);
  const permitted = classIndices(classFile, classFile, "PermittedSubclasses");
  if (permitted === undefined) return undefined;
  if (vm.modules.objectOf(type) !== vm.modules.objectOf(supertype)) return "module";
  if (!(type.accessFlags & Access.PUBLIC) && !type.isInSamePackageAs(supertype)) return "package";
  const isListed = permitted.some((index) => classFile.constantPool.className(index) === type.name);
  return isListed ? undefined : "unlisted";
}

function checkSupertype(vm: Vm, type: JavaClass, supertype: JavaClass, role: "class" | "interface"): void {
  const [name, superName] = [type.binaryName, supertype.binaryName];
  const incompatible = (message: string): never => {
    throw langError("IncompatibleClassChangeError", `class ${name} ${message}`);
  };
  if (role === "class" && supertype.isInterface) incompatible(`has interface ${superName} as super class`);
  if (role === "interface" && !supertype.isInterface) {
    incompatible(
      `can not implement ${superName}, because it is not an interface (${vm.modules.describePlace(supertype)})`,
    );
  }
  if (supertype.accessFlags & Access.FINAL) incompatible(`cannot inherit from final class ${superName}`);
  const sealing = sealingObstacle(vm, supertype, type);
  if (sealing)
    throw langError("IncompatibleClassChangeError", vm.release.words.notPermitted(vm, type, supertype, sealing));
  if (canAccessClass(vm, type, supertype)) return;
  const obstacle = describeModuleObstacle(vm, type, supertype);
  const kind = role === "class" && supertype.accessFlags & Access.ABSTRACT ? "abstract " : "";
  throw langError(
    "IllegalAccessError",
    obstacle
      ? `super${role} ${role === "class" ? "access " : ""}check failed: ${obstacle}`
      : `class ${name} cannot access its ${kind}super${role} ${superName} (${vm.modules.describePlaces(type, supertype)})`,
  );
}

export function checkHierarchy(vm: Vm, type: JavaClass): void {
  if (type.instanceBytes > LARGEST_SMALL_OBJECT) {
    throw langError("LinkageError", `The fields of ${type.binaryName} take more than ${LARGEST_SMALL_OBJECT} bytes`);
  }
  if (isGeneratedAccessor(vm, type)) return;
  if (type.superclass) checkSupertype(vm, type, type.superclass, "class");
  for (const each of type.interfaces) checkSupertype(vm, type, each, "interface");
  for (const method of type.methods) {
    if (method.isPrivate || method.isStatic) continue;
    for (let ancestor = type.superclass; ancestor; ancestor = ancestor.superclass) {
      const inherited = vm.classes.shapeOf(ancestor).declaredMethod(method.name, method.descriptor);
      if (!inherited || !(inherited.accessFlags & Access.FINAL) || !canOverride(type, inherited)) continue;
      const overridden = `${ancestor.binaryName}.${method.name}${method.descriptor}`;
      throw langError("IncompatibleClassChangeError", `class ${type.binaryName} overrides final method ${overridden}`);
    }
  }
}
