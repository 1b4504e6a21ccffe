import { noNetwork } from "../../../java/net/sockets.ts";
import { natives, nothingToDo } from "../../../native.ts";
import { awaitPipes, Poll, readyEvents } from "../../../unix/pipes.ts";
import { onDescriptor } from "./FileDispatcherImpl.ts";

/** Enough for pipes, and for opening a socket to fail with an exception that programs expect. */
export const netNatives = natives("sun/nio/ch/Net", {
  "static initIDs()V": nothingToDo,
  "static pollinValue()S": () => Poll.in,
  "static polloutValue()S": () => Poll.out,
  "static pollconnValue()S": () => Poll.out,
  "static pollerrValue()S": () => Poll.error,
  "static pollhupValue()S": () => Poll.hangUp,
  "static pollnvalValue()S": () => Poll.invalid,
  "static isExclusiveBindAvailable()I": () => -1,
  "static isIPv6Available0()Z": () => false,
  "static isReusePortAvailable0()Z": () => false,
  "static shouldShutdownWriteBeforeClose0()Z": () => false,
  "static socket0(ZZZZ)I": noNetwork,
  "static poll(Ljava/io/FileDescriptor;IJ)I": (vm, file, wanted, timeoutMs) => {
    const events = onDescriptor(vm, file, (table, fd) => readyEvents(table.description(fd), wanted));
    if (events === 0) awaitPipes(vm, Number(timeoutMs));
    return events;
  },
});
