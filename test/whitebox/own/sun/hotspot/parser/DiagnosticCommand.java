package sun.hotspot.parser;

/** It lacks fields that the VM reads. */
public class DiagnosticCommand {
    String name;
}
