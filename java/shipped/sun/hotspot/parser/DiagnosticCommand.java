package sun.hotspot.parser;

/** One argument that {@code WhiteBox.parseCommandLine} is to accept. The VM reads these fields by name. */
public class DiagnosticCommand {
    public enum DiagnosticArgumentType { JLONG, BOOLEAN, STRING, NANOTIME, STRINGARRAY, MEMORYSIZE }

    private final String name;
    private final String desc;
    private final DiagnosticArgumentType type;
    private final boolean mandatory;
    private final String defaultValue;

    /** The default is written as it would be typed, or is null. */
    public DiagnosticCommand(
            String name, String desc, DiagnosticArgumentType type, boolean mandatory, String defaultValue) {
        this.name = name;
        this.desc = desc;
        this.type = type;
        this.mandatory = mandatory;
        this.defaultValue = defaultValue;
    }

    public String getName() {
        return name;
    }

    public String getDesc() {
        return desc;
    }

    public DiagnosticArgumentType getType() {
        return type;
    }

    public boolean isMandatory() {
        return mandatory;
    }

    public String getDefaultValue() {
        return defaultValue;
    }
}
