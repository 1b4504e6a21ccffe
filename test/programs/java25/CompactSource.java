// arguments: first second
// input: "Ada\n41\n"

final List<String> heard = new ArrayList<>();
static int asked;

record Guest(String name, int age) {}

String ask(String prompt) {
    asked++;
    heard.add(IO.readln(prompt));
    return heard.getLast();
}

void main() {
    throw new AssertionError("the one with arguments comes first");
}

void main(String[] args) {
    IO.println(new Guest(ask("Name? "), Integer.parseInt(ask("Age? ")) + 1));
    IO.print(ask("More? "));
    IO.println();
    IO.println(asked + " " + heard + " " + List.of(args));
    IO.println(getClass().getName() + " " + Modifier.toString(getClass().getModifiers()));
    IO.println(heard.getLast().length());
}
