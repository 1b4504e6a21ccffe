import type * as api from "../../agents/api/index.ts";
import { AgentError, type AgentErrorCode } from "../../agents/api/index.ts";
import { readLineNumbers, readLocalVariables } from "../../classfile/attributes.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import { ClassState } from "../runtime/class-table.ts";
import type { Field, JavaClass } from "../runtime/java-class.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";

/** Pairs the VM's things with the mirrors that agents see, which give no way back to the VM. */
class Pairs<Thing extends object, Mirror extends object> {
  private readonly mirrors = new WeakMap<Thing, Mirror>();
  private readonly things = new WeakMap<Mirror, Thing>();
  private readonly invalid: AgentErrorCode;
  private readonly create: (thing: Thing) => Mirror;

  constructor(invalid: AgentErrorCode, create: (thing: Thing) => Mirror) {
    this.invalid = invalid;
    this.create = create;
  }

  mirror(thing: Thing): Mirror {
    let mirror = this.mirrors.get(thing);
    if (mirror === undefined) {
      mirror = this.create(thing);
      this.mirrors.set(thing, mirror);
      this.things.set(mirror, thing);
    }
    return mirror;
  }

  thing(mirror: Mirror): Thing {
    const thing = this.things.get(mirror);
    if (thing === undefined) throw new AgentError(this.invalid, "the argument is not one that this VM gave out");
    return thing;
  }
}

interface DebugTables {
  readonly lines: readonly api.LineNumberEntry[];
  readonly variables: readonly api.LocalVariableEntry[];
}

/** The mirrors of one VM's threads, classes and members. All agents share them. */
export class Mirrors {
  readonly threads = new Pairs("INVALID_THREAD", (thread: JavaThread) => this.threadMirror(thread));
  readonly classes: Pairs<JavaClass, api.JavaClass> = new Pairs("INVALID_CLASS", (type) => this.classMirror(type));
  readonly methods = new Pairs(
    "INVALID_METHODID",
    (method: Method): api.JavaMethod => ({
      ...this.member(method),
      isNative: method.isNative,
      isHidden: method.isHidden,
    }),
  );
  readonly fields = new Pairs(
    "INVALID_FIELDID",
    (field: Field): api.JavaField => ({ ...this.member(field), isStatic: field.isStatic }),
  );
  private readonly vm: Vm;
  private readonly tables = new WeakMap<Method, DebugTables>();
  private lastThreadId = 0;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  isAlive(thread: JavaThread): boolean {
    return this.vm.threads.at(thread.address) === thread;
  }

  debugTables(mirror: api.JavaMethod): DebugTables {
    const method = this.methods.thing(mirror);
    const { code, owner } = method;
    const tables = this.tables.get(method) ?? {
      lines: code ? readLineNumbers(owner.classFile, code) : [],
      variables: code ? readLocalVariables(owner.classFile, code) : [],
    };
    this.tables.set(method, tables);
    return tables;
  }

  private member({ owner, name, descriptor, accessFlags }: Method | Field): api.JavaMember {
    return { declaringClass: this.classes.mirror(owner), name, descriptor, modifiers: accessFlags };
  }

  private classMirror(type: JavaClass): api.JavaClass {
    const { vm, methods, fields } = this;
    const members: { methods?: api.JavaMethod[]; fields?: api.JavaField[] } = {};
    return {
      name: type.binaryName,
      signature: type.descriptor,
      superclass: type.superclass && this.classes.mirror(type.superclass),
      isBoot: type.isBoot,
      isHidden: type.isHidden,
      get isPrepared() {
        return vm.classes.stateOf(type) >= ClassState.linked;
      },
      get methods() {
        members.methods ??= type.methods.map((method) => methods.mirror(method));
        return members.methods;
      },
      get fields() {
        members.fields ??= type.fields.map((field) => fields.mirror(field));
        return members.fields;
      },
    };
  }

  private threadMirror(thread: JavaThread): api.JavaThread {
    const { objects, strings } = this.vm;
    // The VM's own threads run their constructor themselves, and so have no name at first.
    const nameOf = (holder: Ref): string | undefined => {
      const name = holder === NULL ? NULL : objects.getReference(holder, "name");
      return name === NULL ? undefined : strings.read(name);
    };
    const read = () => ({
      name: nameOf(thread.object) ?? "",
      isDaemon: objects.getBoolean(thread.object, "daemon"),
      groupName: nameOf(objects.getReference(thread.object, "group")),
    });
    let last = read();
    const current = (): typeof last => {
      if (this.isAlive(thread)) last = read();
      return last;
    };
    return {
      id: ++this.lastThreadId,
      get name() {
        return current().name;
      },
      get isDaemon() {
        return current().isDaemon;
      },
      get groupName() {
        return current().groupName;
      },
    };
  }
}
