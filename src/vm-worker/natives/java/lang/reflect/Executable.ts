import { openAttribute } from "../../../../../classfile/attributes.ts";
import { NULL } from "../../../../memory/layout.ts";
import { fieldOfReflected, methodOfReflected, rawAttribute, TYPE_ANNOTATIONS } from "../../../../runtime/reflection.ts";
import { natives } from "../../../native.ts";

export const memberNatives = [
  natives("java/lang/reflect/Executable", {
    "getParameters0()[Ljava/lang/reflect/Parameter;": (vm, self) => {
      const type = vm.bootClass("java/lang/reflect/Parameter");
      const { owner, info } = methodOfReflected(vm, self);
      const attribute = openAttribute(owner.classFile, info, "MethodParameters");
      if (attribute === undefined) return NULL;
      const parameters = Array.from({ length: attribute.u1() }, (_, index) => {
        const nameIndex = attribute.u2();
        const name = nameIndex === 0 ? NULL : vm.strings.create(owner.constantPool.utf8(nameIndex));
        return vm.objects.create(type, { name, modifiers: attribute.u2(), executable: self, index });
      });
      return vm.arrays.ofReferences(vm.loading.arrayOf(type), parameters);
    },
    "getTypeAnnotationBytes0()[B": (vm, self) => {
      const { owner, info } = methodOfReflected(vm, self);
      return rawAttribute(vm, owner, info, TYPE_ANNOTATIONS);
    },
  }),
  natives("java/lang/reflect/Field", {
    "getTypeAnnotationBytes0()[B": (vm, self) => {
      const { owner, info } = fieldOfReflected(vm, self);
      return rawAttribute(vm, owner, info, TYPE_ANNOTATIONS);
    },
  }),
];
