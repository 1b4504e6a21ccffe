import static sun.hotspot.parser.DiagnosticCommand.DiagnosticArgumentType.*;

import java.util.List;
import sun.hotspot.WhiteBox;
import sun.hotspot.parser.DiagnosticCommand;

public class Parser {
    static final DiagnosticCommand[] ARGUMENTS = {
        new DiagnosticCommand("count", "", JLONG, true, null),
        new DiagnosticCommand("live", "", BOOLEAN, false, "false"),
        new DiagnosticCommand("name", "", STRING, true, "nobody"),
        new DiagnosticCommand("tag", "", STRINGARRAY, false, null),
        new DiagnosticCommand("delay", "", NANOTIME, false, "0"),
        new DiagnosticCommand("size", "", MEMORYSIZE, false, "1k"),
    };

    static String parse(String line) {
        return List.of(WhiteBox.getWhiteBox().parseCommandLine(line, ARGUMENTS)).toString();
    }

    public void givesNamesAndValuesInTheDeclaredOrder() {
        Witness.equal(
                "[count, -5, live, true, name, a,b, tag, x,y, delay, 120000000000, size, 7516192768]",
                parse("size=7g,tag=x,\"name\"='a,b',live,delay=2m,tag=y,count=-5"));
        Witness.equal("[count, 1, live, false, name, nobody, tag, , delay, 0, size, 1024]", parse("count=1"));
    }

    public void namesWhatIsWrong() {
        Witness.contains(Witness.fails(IllegalArgumentException.class, () -> parse("")), "'count'");
        Witness.contains(Witness.fails(IllegalArgumentException.class, () -> parse("count=1,delay=7")), "'delay'");
        Witness.contains(Witness.fails(IllegalArgumentException.class, () -> parse("count=1,odd=7")), "'odd'");
    }

    public void worksUnderTheNewerName() {
        var type = jdk.test.whitebox.parser.DiagnosticCommand.DiagnosticArgumentType.NANOTIME;
        jdk.test.whitebox.parser.DiagnosticCommand[] arguments = {
            new jdk.test.whitebox.parser.DiagnosticCommand("t", "", type, false, "1us")
        };
        Object[] parsed = jdk.test.whitebox.WhiteBox.getWhiteBox().parseCommandLine("", arguments);
        Witness.equal(List.of("t", "1000"), List.of(parsed));
    }
}
