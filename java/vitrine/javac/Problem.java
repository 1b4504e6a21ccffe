package vitrine.javac;

/** A diagnostic. Offsets count UTF-16 units. Where it has no place, the path is empty or the offsets are -1. */
record Problem(String severity, String code, String message, String path, int start, int end, int caret) {
    static Problem error(String code, String message) {
        return new Problem("error", code, message, "", -1, -1, -1);
    }
}
