import { NULL } from "../../../memory/layout.ts";
import { JavaError } from "../../../runtime/requests.ts";
import { natives, nothingToDo } from "../../native.ts";

// The VM has no network. These natives say so to the code that only asks: SecureRandom's seeding, URL.equals, loggers.

const LOCAL_HOST = "localhost";
const LOOPBACK_ADDRESS = 0x7f000001;
const IPV4_FAMILY = 1;

const UNKNOWN_HOST = "java/net/UnknownHostException";

export const addressNatives = [
  ...["InetAddress", "Inet4Address", "Inet6Address"].map((name) =>
    natives(`java/net/${name}`, { "static init()V": nothingToDo }),
  ),
  natives("java/net/InetAddressImplFactory", { "static isIPv6Supported()Z": () => false }),
  natives("java/net/Inet4AddressImpl", {
    "getLocalHostName()Ljava/lang/String;": (vm) => vm.strings.create(LOCAL_HOST),
    "lookupAllHostAddr(Ljava/lang/String;)[Ljava/net/InetAddress;": (vm, _, name) => {
      const host = vm.strings.read(name);
      if (host !== LOCAL_HOST) throw new JavaError(UNKNOWN_HOST, `${host}: Vitrine has no network`);
      const fields = { hostName: name, originalHostName: name, address: LOOPBACK_ADDRESS, family: IPV4_FAMILY };
      const holder = vm.objects.create(vm.bootClass("java/net/InetAddress$InetAddressHolder"), fields);
      const address = vm.objects.create(vm.bootClass("java/net/Inet4Address"), { holder });
      return vm.arrays.ofReferences("[Ljava/net/InetAddress;", [address]);
    },
    "getHostByAddr([B)Ljava/lang/String;": (vm, _, address) => {
      if (vm.arrays.bytes(address).join(".") !== "127.0.0.1") throw new JavaError(UNKNOWN_HOST);
      return vm.strings.create(LOCAL_HOST);
    },
    "isReachable0([BI[BI)Z": (vm, _, address) => vm.arrays.bytes(address)[0] === LOOPBACK_ADDRESS >> 24,
  }),
  natives("java/net/NetworkInterface", {
    "static init()V": nothingToDo,
    "static boundInetAddress0(Ljava/net/InetAddress;)Z": () => false,
    "static getAll()[Ljava/net/NetworkInterface;": () => NULL,
    "static getByName0(Ljava/lang/String;)Ljava/net/NetworkInterface;": () => NULL,
    "static getByIndex0(I)Ljava/net/NetworkInterface;": () => NULL,
    "static getByInetAddress0(Ljava/net/InetAddress;)Ljava/net/NetworkInterface;": () => NULL,
  }),
];
