// The VM has no network. These natives let the library get as far as opening a socket, and then say so.

import { NULL } from "../../../memory/layout.ts";
import { JavaError } from "../../../runtime/requests.ts";
import { natives, nothingToDo } from "../../native.ts";
import { descriptors } from "../../unix/descriptors.ts";
import { orIOException } from "../../unix/errors.ts";

const UNKNOWN = -1;

export function noNetwork(): never {
  throw new JavaError("java/net/SocketException", "Vitrine has no network");
}

export const socketNatives = [
  natives("java/net/DatagramPacket", { "static init()V": nothingToDo }),
  natives("java/net/PlainSocketImpl", { "static initProto()V": nothingToDo, "socketCreate(ZZ)V": noNetwork }),
  natives("java/net/PlainDatagramSocketImpl", { "static init()V": nothingToDo, "datagramSocketCreate()V": noNetwork }),
  ...["AbstractPlainSocketImpl", "AbstractPlainDatagramSocketImpl"].map((name) =>
    natives(`java/net/${name}`, { "static isReusePortAvailable0()Z": () => false }),
  ),
  natives("sun/nio/ch/UnixDomainSockets", { "static init()Z": () => true, "static socket0()I": noNetwork }),
  natives("sun/net/sdp/SdpSupport", { "static create0()I": noNetwork }),
  // The library has its own range of ports for this case.
  natives("sun/net/PortConfig", { "static getLower0()I": () => UNKNOWN, "static getUpper0()I": () => UNKNOWN }),
  natives("sun/net/dns/ResolverConfigurationImpl", { "static fallbackDomain0()Ljava/lang/String;": () => NULL }),
  natives("sun/net/spi/DefaultProxySelector", { "static init()Z": () => false }),
  // Standard input is no socket, so `System.inheritedChannel()` is null.
  natives("sun/nio/ch/InheritedChannel", {
    "static initIDs()V": nothingToDo,
    "static dup(I)I": (vm, fd) => orIOException(() => descriptors(vm).duplicate(fd)),
    "static soType0(I)I": () => UNKNOWN,
    "static close0(I)V": (vm, fd) => orIOException(() => descriptors(vm).close(fd)),
  }),
];
