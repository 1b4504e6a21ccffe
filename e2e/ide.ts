import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";

/** The page as a user meets it: by roles and names. */
export class Ide {
  readonly page: Page;
  readonly status: Locator;
  readonly editor: Locator;
  readonly output: Locator;
  readonly input: Locator;
  readonly dialog: Locator;

  constructor(page: Page) {
    this.page = page;
    this.status = page.getByRole("status", { name: "Program" });
    this.editor = this.panel("Source").getByRole("textbox");
    this.output = page.getByRole("textbox", { name: "Program output" });
    this.input = page.getByRole("textbox", { name: "Standard input" });
    this.dialog = page.getByRole("dialog");
  }

  static async visit(page: Page, url: string) {
    await page.goto(url);
    const ide = new Ide(page);
    await ide.status.waitFor();
    return ide;
  }

  panel(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  click(name: string) {
    return this.button(name).click();
  }

  file(name: string) {
    return this.panel("Files").getByRole("treeitem", { name });
  }

  variable(text: string | RegExp) {
    return this.panel("Variables").getByRole("treeitem", { name: text });
  }

  frame(text: string | RegExp) {
    return this.panel("Threads and stack").getByRole("treeitem", { name: text });
  }

  async menu(name: string, item: string | RegExp) {
    await this.click(name);
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  async newWorkspace() {
    await this.menu("Workspace", "New workspace");
    const fresh = this.editor.filter({ hasText: "Hello, world" });
    await fresh.or(this.dialog).first().waitFor();
    if (await this.dialog.isVisible()) await this.click("Replace");
    await expect(fresh).toBeVisible();
  }

  async openSample(title: string) {
    await this.menu("Samples", title);
    await expect(this.page).toHaveTitle(`${title} – Vitrine`);
  }

  /** Replaces the open file's text. */
  async write(text: string) {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.insertText(text);
  }

  /** Makes Main.java a program with this `main`, whose first line is line 3. */
  writeMain(...lines: string[]) {
    const body = lines.map((line) => `        ${line}\n`).join("");
    return this.write(
      `public class Main {\n    public static void main(String[] args) throws Exception {\n${body}    }\n}\n`,
    );
  }

  /** Replaces the workspace with these files. */
  open(files: Record<string, string | Uint8Array>) {
    return this.page.evaluate((given) => window.vitrine.open(given), files);
  }

  /** Chooses from the menu of a right click. */
  async choose(target: Locator, item: string) {
    await target.click({ button: "right" });
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  /** Sets the open dialog's fields by their labels, and submits it. */
  async submit(fields: Record<string, string | boolean>) {
    for (const [label, value] of Object.entries(fields)) {
      const field = this.dialog.getByLabel(label, { exact: true });
      if (typeof value === "boolean") await field.setChecked(value);
      else if (await field.evaluate(({ tagName }) => tagName === "SELECT")) await field.selectOption(value);
      else await field.fill(value);
    }
    await this.dialog.locator("[type=submit]").click();
    await this.dialog.waitFor({ state: "hidden" });
  }

  /** The editor's line that holds this text. */
  line(text: string) {
    return this.editor.locator(".cm-line", { hasText: text });
  }

  expectAt(text: string) {
    return expect(this.editor.locator("[aria-current]")).toContainText(text);
  }

  async createFile(name: string, text: string) {
    await this.click("New file");
    await this.dialog.getByRole("textbox", { name: "Name" }).fill(name);
    await this.click("Create");
    await expect(this.editor).toHaveAccessibleName(name);
    await this.write(text);
  }

  async pick(files: Record<string, string | Buffer>) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.click("Open files or a zip");
    const list = Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) }));
    await (await chooser).setFiles(list);
  }

  async configure(fields: Record<string, string>) {
    await this.click("Run configuration");
    for (const [label, value] of Object.entries(fields)) await this.dialog.getByLabel(label).fill(value);
    await this.click("Save");
  }

  /** The gutter is for the pointer alone, so it has no role. */
  toggleBreakpoint(line: number) {
    return this.panel("Source").locator(".cm-lineNumbers").getByText(`${line}`, { exact: true }).last().click();
  }

  async enter(line: string) {
    await this.expectStatus("Waiting for input");
    await this.input.fill(line);
    await this.input.press("Enter");
  }

  expectStatus(text: string | RegExp) {
    return expect(this.status).toHaveText(text);
  }

  /** The lines of output that are in view. */
  async expectOutput(...lines: string[]) {
    await expect.poll(async () => (await this.output.innerText()).trim().split("\n")).toEqual(lines);
  }

  async expectAccessible() {
    const axe = new AxeBuilder({ page: this.page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await axe.analyze();
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    ).toEqual([]);
  }

  expectSaved() {
    return expect(this.page.getByRole("contentinfo").getByText("Saved", { exact: true })).toBeVisible();
  }
}
