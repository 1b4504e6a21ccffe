import { natives, nothingToDo } from "../../native.ts";

const CLASSES = {
  "java/awt": `AWTEvent Button Checkbox CheckboxMenuItem Choice Color Component Container Cursor Dialog Dimension Event
    FileDialog Font FontMetrics Frame Insets KeyboardFocusManager Label Menu MenuBar MenuComponent MenuItem Rectangle
    ScrollPane ScrollPaneAdjustable Scrollbar TextArea TextField Toolkit TrayIcon Window`,
  "java/awt/event": "InputEvent KeyEvent MouseEvent",
  "java/awt/image": "BufferedImage ColorModel IndexColorModel Kernel Raster SampleModel SinglePixelPackedSampleModel",
  "sun/awt": "FontDescriptor PlatformFont",
  "sun/awt/image":
    "ByteComponentRaster BytePackedRaster ImageRepresentation IntegerComponentRaster ShortComponentRaster",
  "sun/java2d": "Disposer",
  "sun/java2d/pipe": "Region",
};

/** The classes that work without a screen, or say that they need one. Each only looks up fields for C code. */
export const headlessNatives = Object.entries(CLASSES).flatMap(([folder, names]) =>
  names.split(/\s+/).map((name) => natives(`${folder}/${name}`, { "static initIDs()V": nothingToDo })),
);
