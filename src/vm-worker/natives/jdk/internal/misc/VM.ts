import { NULL } from "../../../../memory/layout.ts";
import { isGeneratedAccessor } from "../../../../runtime/access.ts";
import { javaFramesOf } from "../../../../runtime/frames.ts";
import { SIGNALS } from "../../../../runtime/life-cycle.ts";
import { natives, nothingToDo } from "../../../native.ts";
import { groupId, userId } from "../../../unix/user.ts";

/** Beyond this many seconds from the clock, `getNanoTimeAdjustment` asks for a nearer offset. */
const MAX_OFFSET_SECONDS = 2n ** 32n;

export const miscNatives = [
  natives("jdk/internal/misc/VM", {
    "static initialize()V": nothingToDo,
    "static getuid()J": userId,
    "static geteuid()J": userId,
    "static getgid()J": groupId,
    "static getegid()J": groupId,
    "static getRuntimeArguments()[Ljava/lang/String;": ({ arrays, options }) =>
      arrays.ofStrings(options.inputArguments),
    "static latestUserDefinedLoader0()Ljava/lang/ClassLoader;": (vm) => {
      for (const { method } of javaFramesOf(vm, vm.thread)) {
        const { loader } = method.owner;
        if (!vm.loaders.isPrivileged(loader) && !isGeneratedAccessor(vm, method.owner))
          return vm.loaders.objectOf(loader);
      }
      return NULL;
    },
    "static getNanoTimeAdjustment(J)J": ({ clock }, offsetSeconds) => {
      const nanos = BigInt(Math.floor(clock.wallMs() * 1000)) * 1000n - offsetSeconds * 1_000_000_000n;
      return (nanos < 0n ? -nanos : nanos) / 1_000_000_000n < MAX_OFFSET_SECONDS ? nanos : -1n;
    },
  }),
  natives("jdk/internal/misc/CDS", {
    "static isDumpingClassList0()Z": () => false,
    "static isDumpingArchive0()Z": () => false,
    "static isSharingEnabled0()Z": () => false,
    "static initializeFromArchive(Ljava/lang/Class;)V": nothingToDo,
    // Without this, `Set.of` and `Map.of` would take their order from the clock.
    "static getRandomSeedForDumping()J": ({ hashes }) => hashes.next() | 1,
  }),
  natives("jdk/internal/misc/Signal", {
    "static findSignal0(Ljava/lang/String;)I": ({ strings }, name) => SIGNALS[strings.read(name)] ?? -1,
    "static handle0(IJ)J": ({ life }, signal, handler) => {
      const previous = life.state.signalHandlers.get(signal) ?? 0n;
      life.state.signalHandlers.set(signal, handler);
      return previous;
    },
    "static raise0(I)V": ({ life }, signal) => life.signal(signal),
  }),
  natives("jdk/internal/vm/VMSupport", {
    "static getVMTemporaryDirectory()Ljava/lang/String;": ({ strings }) => strings.create("/tmp"),
  }),
  natives("java/util/concurrent/atomic/AtomicLong", { "static VMSupportsCS8()Z": () => true }),
];
