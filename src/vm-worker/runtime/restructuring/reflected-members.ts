import { forEachObject } from "../../memory/heap-walk.ts";
import { NULL, type Ref } from "../../memory/layout.ts";
import type { Vm } from "../../vm.ts";
import type { JavaClass } from "../java-class.ts";
import { annotationFields, fieldOfReflected, methodOfReflected } from "../reflection.ts";
import type { Shape } from "./shape.ts";

const ANNOTATION_ATTRIBUTE = /^RuntimeVisible\w*Annotations$|^AnnotationDefault$/;
const REFLECTED = /^java\/lang\/reflect\/(?:Field|Method|Constructor)$/;

/** Annotations are kept as bytes that name the class's constants, so reflection's live objects need the new bytes. */
export function updateReflectedMembers(vm: Vm, type: JavaClass, { described }: Shape): void {
  const { objects } = vm;
  objects.setReference(type.mirror, "genericInfo", NULL);
  const pool = described?.constantPool;
  if (!pool?.textIndices().some((index) => ANNOTATION_ATTRIBUTE.test(pool.utf8(index)))) return;
  const members: Ref[] = [];
  forEachObject(vm, (object) => {
    const isMember = REFLECTED.test(objects.classOf(object).name);
    if (isMember && objects.getReference(object, "clazz") === type.mirror) members.push(object);
  });
  for (const object of members) {
    const isField = objects.classOf(object).name.endsWith("Field");
    const member = isField ? fieldOfReflected(vm, object) : methodOfReflected(vm, object);
    for (const [name, value] of Object.entries({ ...annotationFields(vm, member), declaredAnnotations: NULL }))
      objects.setReference(object, name, value);
  }
}
