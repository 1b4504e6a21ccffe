import { NULL } from "../../../../memory/layout.ts";
import { natives } from "../../../native.ts";

export const nativeImageBufferNatives = natives("jdk/internal/jimage/NativeImageBuffer", {
  // The VM holds no map of the image, so the library reads the file itself.
  "static getNativeMap(Ljava/lang/String;)Ljava/nio/ByteBuffer;": () => NULL,
});
