const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+'|[{}]/g;

/** Text and expressions in turn, starting with text. A brace that is never closed, or holds nothing, is text. */
export function splitTemplate(template: string): string[] {
  for (let open = template.indexOf("{"); open >= 0; open = template.indexOf("{", open + 1)) {
    let depth = 0;
    for (const { 0: token, index } of template.slice(open).matchAll(TOKEN)) {
      depth += Number(token === "{") - Number(token === "}");
      if (depth > 0) continue;
      const expression = template.slice(open + 1, open + index);
      if (expression.trim() === "") break;
      return [template.slice(0, open), expression, ...splitTemplate(template.slice(open + index + 1))];
    }
  }
  return [template];
}
