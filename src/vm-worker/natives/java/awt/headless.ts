import { JavaError } from "../../../runtime/requests.ts";
import { natives, nothingToDo } from "../../native.ts";
import { ioException } from "../../unix/errors.ts";

/** They work without a screen, or say that they need one. Their `initIDs` only looks up fields for C code. */
const CLASSES = {
  "java/awt": `AWTEvent Button Checkbox CheckboxMenuItem Choice Color Component Container Cursor Dialog Dimension Event
    FileDialog Font FontMetrics Frame Insets KeyboardFocusManager Label Menu MenuBar MenuComponent MenuItem Rectangle
    ScrollPane ScrollPaneAdjustable Scrollbar TextArea TextField Toolkit TrayIcon Window`,
  "java/awt/event": "InputEvent KeyEvent MouseEvent",
  "java/awt/image": "BufferedImage ColorModel IndexColorModel Kernel Raster SampleModel SinglePixelPackedSampleModel",
  "sun/awt": "FontDescriptor PlatformFont",
  "sun/awt/image":
    "ByteComponentRaster BytePackedRaster GifImageDecoder ImageRepresentation IntegerComponentRaster ShortComponentRaster",
  "sun/java2d": "Disposer",
  "sun/java2d/pipe": "Region",
};

/** Swing measures a dialog's text before it asks for a window, so this is where it learns that there is none. */
function noFonts(): never {
  throw new JavaError("java/awt/HeadlessException", "Vitrine has no screen, and no fonts");
}

/** Another thread waits for the image. It hears of an exception here, but not of an error in a class's initializer. */
function noDecoder(): never {
  throw ioException("Vitrine's toolkit cannot decode GIF or JPEG");
}

export const headlessNatives = [
  ...Object.entries(CLASSES).flatMap(([folder, names]) =>
    names.split(/\s+/).map((name) => natives(`${folder}/${name}`, { "static initIDs()V": nothingToDo })),
  ),
  natives("sun/awt/image/GifImageDecoder", { "parseImage(IIIIZI[B[BLjava/awt/image/IndexColorModel;)Z": noDecoder }),
  natives("sun/awt/image/JPEGImageDecoder", {
    "static initIDs(Ljava/lang/Class;)V": nothingToDo,
    "readImage(Ljava/io/InputStream;[B)V": noDecoder,
  }),
  natives("sun/font/FontManagerFactory", { "static getInstance()Lsun/font/FontManager;": noFonts }),
  natives("sun/font/FontDesignMetrics", {
    "static getMetrics(Ljava/awt/Font;)Lsun/font/FontDesignMetrics;": noFonts,
    "static getMetrics(Ljava/awt/Font;Ljava/awt/font/FontRenderContext;)Lsun/font/FontDesignMetrics;": noFonts,
  }),
];
