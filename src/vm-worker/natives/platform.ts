import { headlessNatives } from "./java/awt/headless.ts";
import { consoleNatives } from "./java/io/Console.ts";
import { fileCleanableNatives, fileDescriptorNatives } from "./java/io/FileDescriptor.ts";
import { fileInputStreamNatives } from "./java/io/FileInputStream.ts";
import { fileOutputStreamNatives } from "./java/io/FileOutputStream.ts";
import { objectStreamClassNatives } from "./java/io/ObjectStreamClass.ts";
import { randomAccessFileNatives } from "./java/io/RandomAccessFile.ts";
import { unixFileSystemNatives } from "./java/io/UnixFileSystem.ts";
import {
  processEnvironmentNatives,
  processHandleNatives,
  processInfoNatives,
  processNatives,
} from "./java/lang/Process.ts";
import { arrayNatives } from "./java/lang/reflect/Array.ts";
import { securityManagerNatives } from "./java/lang/SecurityManager.ts";
import { stackWalkerNatives } from "./java/lang/StackStreamFactory.ts";
import { strictMathNatives } from "./java/lang/StrictMath.ts";
import { addressNatives } from "./java/net/addresses.ts";
import { socketNatives } from "./java/net/sockets.ts";
import { mappedMemoryNatives } from "./java/nio/MappedMemoryUtils.ts";
import { preferencesNatives } from "./java/util/prefs/FileSystemPreferences.ts";
import { timeZoneNatives } from "./java/util/TimeZone.ts";
import { adler32Natives, crc32Natives } from "./java/util/zip/checksums.ts";
import { deflaterNatives } from "./java/util/zip/Deflater.ts";
import { inflaterNatives } from "./java/util/zip/Inflater.ts";
import { nativeImageBufferNatives } from "./jdk/internal/jimage/NativeImageBuffer.ts";
import { scopedMemoryNatives } from "./jdk/internal/misc/ScopedMemoryAccess.ts";
import { perfNatives } from "./jdk/internal/perf/Perf.ts";
import { cgroupNatives } from "./jdk/internal/platform/CgroupMetrics.ts";
import { constantPoolNatives } from "./jdk/internal/reflect/ConstantPool.ts";
import type { NativeTable } from "./native.ts";
import { selectorNatives } from "./sun/nio/ch/EPoll.ts";
import { fileChannelNatives, fileKeyNatives } from "./sun/nio/ch/FileChannelImpl.ts";
import { fileDispatcherNatives } from "./sun/nio/ch/FileDispatcherImpl.ts";
import { ioUtilNatives } from "./sun/nio/ch/IOUtil.ts";
import { nativeThreadNatives } from "./sun/nio/ch/NativeThread.ts";
import { netNatives } from "./sun/nio/ch/Net.ts";
import { linuxNativeDispatcherNatives } from "./sun/nio/fs/LinuxNativeDispatcher.ts";
import { watchServiceNatives } from "./sun/nio/fs/LinuxWatchService.ts";
import { unixCopyFileNatives } from "./sun/nio/fs/UnixCopyFile.ts";
import { unixNativeDispatcherNatives } from "./sun/nio/fs/UnixNativeDispatcher.ts";

/** The natives beyond the VM's core: files, zip, time zones, processes, mathematics, security and stack walking. */
export const platformNatives: readonly NativeTable[] = [
  consoleNatives,
  fileDescriptorNatives,
  fileCleanableNatives,
  fileInputStreamNatives,
  fileOutputStreamNatives,
  randomAccessFileNatives,
  unixFileSystemNatives,
  processEnvironmentNatives,
  processNatives,
  processHandleNatives,
  processInfoNatives,
  strictMathNatives,
  ...addressNatives,
  mappedMemoryNatives,
  timeZoneNatives,
  deflaterNatives,
  inflaterNatives,
  crc32Natives,
  adler32Natives,
  nativeImageBufferNatives,
  fileChannelNatives,
  fileKeyNatives,
  fileDispatcherNatives,
  ioUtilNatives,
  nativeThreadNatives,
  netNatives,
  linuxNativeDispatcherNatives,
  unixCopyFileNatives,
  unixNativeDispatcherNatives,
  arrayNatives,
  constantPoolNatives,
  objectStreamClassNatives,
  securityManagerNatives,
  ...stackWalkerNatives,
  perfNatives,
  scopedMemoryNatives,
  cgroupNatives,
  ...socketNatives,
  ...selectorNatives,
  watchServiceNatives,
  preferencesNatives,
  ...headlessNatives,
];
