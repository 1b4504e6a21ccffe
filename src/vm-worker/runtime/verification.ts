// Which classes are verified, and what the verifier is told about the others (JVMS 5.4.1).

import type { MemberRef } from "../../classfile/constant-pool.ts";
import { Access, type ClassFile } from "../../classfile/types.ts";
import { ClassVerifier } from "../../classfile/verifier/class-verifier.ts";
import { type Hierarchy, type KnownClass, superclassNamed } from "../../classfile/verifier/hierarchy.ts";
import type { VerifyFault } from "../../classfile/verifier/subject.ts";
import type { Vm } from "../vm.ts";
import { ignoresAccess } from "./access.ts";
import { ClassSurvey } from "./class-survey.ts";
import type { JavaClass } from "./java-class.ts";
import { declaredMember } from "./members.ts";
import { langError } from "./requests.ts";

export class Verification {
  private readonly vm: Vm;
  /** Those that wait for a loader. A checkpoint needs none: from the start, each gets to the same request. */
  private readonly waiting = new WeakMap<ClassFile, ClassVerifier>();

  constructor(vm: Vm) {
    this.vm = vm;
  }

  /** Throws a request or an error. As on HotSpot, a class that fails stays unlinked, and fails again at each use. */
  verify(type: JavaClass): void {
    const { vm } = this;
    const isOn = type.isBoot || type.isFromImage ? vm.options.verifiesLocal : vm.options.verifiesRemote;
    if (!isOn || !type.hasClassFile || ignoresAccess(vm, type)) return;
    const { classFile } = vm.classes.latestVersion(type);
    const find = (name: string): JavaClass => (name === classFile.name ? type : vm.loading.load(type.loader, name));
    const verifier = this.waiting.get(classFile) ?? new ClassVerifier(classFile, this.hierarchy(type, type, find));
    this.waiting.set(classFile, verifier);
    const fault = verifier.run();
    this.waiting.delete(classFile);
    if (fault) throw langError(fault.errorClass, fault.message);
  }

  /** For a redefinition, which cannot wait for a loader. */
  faultOfReplacement(
    type: JavaClass,
    classFile: ClassFile,
    companions: readonly Uint8Array[],
  ): VerifyFault | undefined {
    const { vm } = this;
    if (!vm.options.verifiesRemote || ignoresAccess(vm, type)) return undefined;
    const survey = new ClassSurvey(vm, type.loader, companions);
    const hierarchy = this.hierarchy(type, survey.ofLoaded(type), (name) => survey.find(name));
    return new ClassVerifier(classFile, hierarchy).run();
  }

  private hierarchy(type: JavaClass, self: KnownClass, find: Hierarchy["find"]): Hierarchy {
    const isGuarded = ({ className, name, descriptor }: MemberRef): boolean => {
      const referenced = superclassNamed(type, className);
      const member = referenced && declaredMember(this.vm, referenced, name, descriptor);
      return (
        member !== undefined && (member.accessFlags & Access.PROTECTED) !== 0 && !type.isInSamePackageAs(member.owner)
      );
    };
    return { dialect: this.vm.release.verifier, self, find, isGuarded };
  }
}
