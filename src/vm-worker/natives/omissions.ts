// Why the VM has no function for some of the library's natives. `tools/list-natives.ts` lists them all.

export interface Omission {
  /** It ends the message of the `UnsatisfiedLinkError`, and docs/compatibility.md explains it. */
  readonly reason: string;
  /** Each matches the start of `internal/class/Name.method`. */
  readonly methods: readonly string[];
}

/** The first that matches holds. */
export const OMISSIONS: readonly Omission[] = [
  {
    reason: "the VM links each call itself",
    methods: ["java/lang/invoke/VarHandle\\.", "java/lang/invoke/MethodHandle\\.(invokeBasic|linkTo(?!Native))"],
  },
  {
    reason: "Vitrine has no network",
    methods: [
      "java/net/(Inet6AddressImpl|Plain(Datagram)?SocketImpl|Socket(Cleanable|InputStream|OutputStream))\\.",
      "java/net/NetworkInterface\\.(is|supports|getMacAddr|getMTU)",
      "sun/net/(sdp/SdpSupport\\.convert0|spi/DefaultProxySelector\\.getSystemProxies)",
      "sun/nio/ch/(Datagram\\w+|InheritedChannel|NativeSocketAddress|Net|SocketDispatcher|UnixDomainSockets)\\.",
      "sun/nio/ch/UnixAsynchronousSocketChannelImpl\\.",
      "sun/rmi/transport/GC\\.",
    ],
  },
  { reason: "Vitrine cannot watch files for changes", methods: ["sun/nio/fs/LinuxWatchService\\."] },
  {
    reason: "Vitrine cannot run native code",
    methods: [
      "java/lang/invoke/MethodHandle\\.linkToNative",
      "jdk/internal/(invoke/NativeEntryPoint\\.|foreign/abi/)",
      "jdk/internal/loader/(NativeLibrary|RawNativeLibraries)\\.",
      "jdk/internal/loader/NativeLibraries\\.(unload|findEntry0)",
      "sun/instrument/InstrumentationImpl\\.setNativeMethodPrefixes",
    ],
  },
  {
    reason: "Vitrine has no screen",
    methods: [
      "java/awt/(AWTEvent|Cursor|SplashScreen)\\.",
      "sun/awt/(DebugSettings|SunToolkit|UNIXToolkit|X11|screencast/)",
      "sun/java2d/(opengl|x11|xr)/",
      "com/sun/java/swing/plaf/gtk/",
    ],
  },
  {
    reason: "Vitrine cannot draw, and has no fonts, colour profiles or JPEG codec",
    methods: ["sun/(font|java2d|awt/image)/", "sun/awt/FcFontManager\\.", "com/sun/imageio/plugins/jpeg/"],
  },
  { reason: "Vitrine has no sound or printers", methods: ["com/sun/media/sound/", "sun/print/"] },
  {
    reason: "it is particular to HotSpot",
    methods: [
      "java/lang/invoke/LambdaProxyClassArchive\\.",
      "jdk/internal/misc/CDS\\.(log|defineArchivedModules|dump)",
      "jdk/internal/misc/Unsafe\\.getUncompressedObject",
      "jdk/internal/perf/Perf\\.(attach|detach)",
      "jdk/internal/vm/VMSupport\\.initAgentProperties",
      "sun/management/HotspotThread\\.",
      "sun/management/VMManagementImpl\\.get(\\w*(Safepoint|NonStopped)|\\w+Size|Class\\w+Time|InitializedClassCount)",
    ],
  },
  {
    reason: "the library does not call it here",
    methods: [
      // There is no terminal, container, persistent memory, `openat`, other process or writeable numeric flag.
      "(java/io/Console|jdk/internal/io/JdkConsoleImpl)\\.echo",
      "jdk/internal/platform/CgroupMetrics\\.getTotal",
      "com/sun/management/internal/OperatingSystemImpl\\.get(SingleCpuLoad|Host)",
      "jdk/internal/misc/Unsafe\\.writeback",
      "sun/nio/fs/UnixNativeDispatcher\\.((open|unlink|rename|fstat|fchmod)at0|fdopendir)",
      "java/lang/ProcessHandleImpl\\.(waitForProcessExit0|destroy0)",
      "com/sun/management/internal/Flag\\.set(Long|Double)Value",
      // These serve the incubating modules, other systems, or nothing.
      "jdk/internal/misc/ScopedMemoryAccess\\.closeScope0",
      "jdk/internal/vm/vector/",
      // For the warning that an agent was attached late.
      "sun/instrument/InstrumentationImpl\\.jarFile",
      "sun/nio/ch/(PollSelectorImpl\\.|IOUtil\\.randomBytes)",
      "java/lang/invoke/MethodHandleNatives\\.(getMembers|copyOutBootstrapArguments)",
    ],
  },
];

export function omissionOf(className: string, methodName: string): Omission | undefined {
  return OMISSIONS.find(({ methods }) => new RegExp(`^(${methods.join("|")})`).test(`${className}.${methodName}`));
}
