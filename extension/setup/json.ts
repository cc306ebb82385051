// Edits JSON that may have comments. jsonc-parser's own `modify` lays the neighbours out anew and deletes comments beside
// what it removes. Here a member is added first in its container, so that removing it gives back the text as it was.
import { createScanner, findNodeAtLocation, getNodeValue, type JSONPath, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { SettingsFile } from './file';

export class Json {
  constructor(private readonly file: SettingsFile) {
    this.nodeAt([]);
  }

  get(path: JSONPath): unknown {
    const node = this.nodeAt(path);
    return node && JSON.parse(JSON.stringify(getNodeValue(node))); // with the usual prototype
  }

  /** Makes the objects on the way. A number as the last step adds to a list. */
  set(path: JSONPath, value: unknown): void {
    if (this.file.text.trim() === '') this.file.text = '{}\n';
    const [above, key] = [path.slice(0, -1), path.at(-1)];
    const [parent, node] = [this.nodeAt(above), typeof key === 'string' ? this.nodeAt(path) : undefined];
    if (node) {
      if (JSON.stringify(getNodeValue(node)) !== JSON.stringify(value)) this.splice(node.offset, node.offset + node.length, this.written(value, above.length + 1));
    } else if (!parent) {
      if (above.length === 0) throw this.file.refusal('it holds no settings');
      this.set(above, typeof key === 'string' ? { [key]: value } : [value]);
    } else if (parent.type !== (typeof key === 'string' ? 'object' : 'array')) {
      throw this.file.refusal(`${above.length > 0 ? `its "${above.join('.')}"` : 'what it holds'} is not ${typeof key === 'string' ? 'an object' : 'a list'}`);
    } else {
      const member = (typeof key === 'string' ? `${JSON.stringify(key)}: ` : '') + this.written(value, path.length);
      const end = parent.children?.length ? ',' : `\n${this.indent.repeat(above.length)}`;
      this.splice(parent.offset + 1, parent.offset + 1, `\n${this.indent.repeat(path.length)}${member}${end}`);
    }
  }

  /** Also removes each container that this leaves with nothing in it, not even a comment. */
  remove(path: JSONPath): void {
    const node = this.nodeAt(path);
    if (!node) return;
    const member = node.parent?.type === 'property' ? node.parent : node;
    const previous = member.parent?.children?.[member.parent.children.indexOf(member) - 1];
    const [commaAfter, commaBefore] = [this.commaAfter(member), previous && this.commaAfter(previous)];
    if (commaAfter !== undefined) this.splice(commaAfter, commaAfter + 1, '');
    const before = this.file.text.slice(0, member.offset);
    const followsComment = /\/\/.*$/.test(before.trimEnd()) && !/^[ \t]*\n/.test(this.file.text.slice(member.offset + member.length));
    this.splice(followsComment ? member.offset : before.trimEnd().length, member.offset + member.length, '');
    if (commaAfter === undefined && commaBefore !== undefined) this.splice(commaBefore, commaBefore + 1, '');

    const above = path.slice(0, -1);
    const { offset = 0, length = 0 } = this.nodeAt(above) ?? {};
    if (above.length > 0 && /^[[{]\s*[\]}]$/.test(this.file.text.slice(offset, offset + length))) this.remove(above);
    if (/^\s*\{\s*\}\s*$/.test(this.file.text)) this.file.text = '';
  }

  private get indent(): string {
    return /^[ \t]+(?=")/m.exec(this.file.text)?.[0] ?? '  ';
  }

  private written(value: unknown, depth: number): string {
    return JSON.stringify(value, undefined, this.indent).replaceAll('\n', `\n${this.indent.repeat(depth)}`);
  }

  private splice(start: number, end: number, text: string): void {
    this.file.text = this.file.text.slice(0, start) + text + this.file.text.slice(end);
  }

  private commaAfter({ offset, length }: Node): number | undefined {
    const scanner = createScanner(this.file.text, true);
    scanner.setPosition(offset + length);
    scanner.scan();
    return this.file.text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
  }

  private nodeAt(path: JSONPath): Node | undefined {
    const errors: ParseError[] = [];
    const root = parseTree(this.file.text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    if (first) throw this.file.refusal(`it is not valid JSON (${printParseErrorCode(first.error)} on line ${this.file.text.slice(0, first.offset).split('\n').length})`);
    return root && findNodeAtLocation(root, path);
  }
}
