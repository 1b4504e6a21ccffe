import { openAttribute } from "../../../../../classfile/attributes.ts";
import { Tag } from "../../../../../classfile/constant-pool.ts";
import { NULL } from "../../../../memory/layout.ts";
import {
  describedInfo,
  fieldOfReflected,
  methodOfReflected,
  rawAttribute,
  TYPE_ANNOTATIONS,
} from "../../../../runtime/reflection.ts";
import { withEntry } from "../../../jdk/internal/reflect/ConstantPool.ts";
import { natives } from "../../../native.ts";

export const memberNatives = [
  natives("java/lang/reflect/Executable", {
    "getParameters0()[Ljava/lang/reflect/Parameter;": (vm, self) => {
      const type = vm.bootClass("java/lang/reflect/Parameter");
      const { version, info } = methodOfReflected(vm, self);
      const attribute = openAttribute(version.classFile, info, "MethodParameters");
      if (attribute === undefined) return NULL;
      const parameters = Array.from({ length: attribute.u1() }, (_, index) => {
        const nameIndex = attribute.u2();
        const name =
          nameIndex === 0
            ? NULL
            : vm.strings.create(withEntry(version.constantPool, nameIndex, Tag.Utf8).utf8(nameIndex));
        return vm.objects.create(type, { name, modifiers: attribute.u2(), executable: self, index });
      });
      return vm.arrays.ofReferences(vm.loading.arrayOf(type), parameters);
    },
    "getTypeAnnotationBytes0()[B": (vm, self) => {
      const method = methodOfReflected(vm, self);
      return rawAttribute(vm, method.owner, describedInfo(vm, method), TYPE_ANNOTATIONS);
    },
  }),
  natives("java/lang/reflect/Field", {
    "getTypeAnnotationBytes0()[B": (vm, self) => {
      const field = fieldOfReflected(vm, self);
      return rawAttribute(vm, field.owner, describedInfo(vm, field), TYPE_ANNOTATIONS);
    },
  }),
];
