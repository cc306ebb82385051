// What a person does and sees in the editor, by clicking.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import { type Editor, until } from './editor';

const SECONDS = 30;
const SETTLE_MS = 1000;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- it is the list of the helpers below
export function personAt(editor: () => Editor) {
  const bar = (): Locator => editor().page.locator('.statusbar-item[id*="review-reader.status"]');
  const widget = (text: string): Locator => editor().page.locator('.review-widget', { hasText: text });
  const pane = (name: string): Locator => editor().page.locator('.pane', { has: editor().page.locator(`.pane-header[aria-label^="${name}"]`) });
  const sideBar = (): Locator => pane('Review');
  const row = (text: string | RegExp): Locator => editor().page.locator('.part.sidebar .monaco-list-row', { hasText: text }).first();
  const press = (within: Locator, name: string): Promise<void> =>
    within.getByRole('button', { name: new RegExp(`^${name}( \\(.*)?$`) }).filter({ visible: true }).first().click();

  /** Chooses from the status bar's list. */
  async function pick(text: string): Promise<void> {
    const { page } = editor();
    await bar().click();
    // The list moves as it opens, so narrow it to one row before clicking.
    const choices = page.locator('.quick-input-list .monaco-list-row');
    await until('the one choice', async () => {
      await page.locator('.quick-input-box input').fill(text);
      return await choices.count() === 1 && (await choices.innerText()).includes(text);
    }, SECONDS);
    await choices.click();
  }

  /** Opens a comment from that list, and no other. */
  async function open(listed: string, shown = listed): Promise<Locator> {
    await until('all to be saved', () => editor().run((vscode) => vscode.workspace.textDocuments.every(({ isDirty, uri }) => !isDirty || uri.scheme !== 'file')), SECONDS);
    await editor().command('workbench.action.collapseAllComments');
    await editor().command('workbench.action.closeAllEditors');
    await pick(listed);
    await widget(shown).first().waitFor();
    return widget(shown).first();
  }

  return {
    bar, widget, pane, sideBar, row, press, pick, open,
    /** Opens a comment from the side bar. */
    goTo: async (text: string) => {
      await row(text).click({ position: { x: 60, y: 10 } });
      await widget(text).first().waitFor();
      return widget(text).first();
    },
    unfold: async (text: string | RegExp) => {
      if (await row(text).getAttribute('aria-expanded') === 'false') await row(text).click();
    },
    clickInCode: () => editor().page.locator('.editor-instance .view-line').first().click(),
    /** Presses a button on a row, once the rows have stopped moving. */
    pressOnRow: async (text: string | RegExp, name: string) => {
      await row(text).waitFor();
      await sleep(SETTLE_MS);
      await row(text).hover();
      await press(row(text), name);
    },
    barSays: (words: RegExp) => until(`the status bar to say ${words}`, async () => words.test(await bar().innerText({ timeout: 1000 })), SECONDS),
    toast: (text: string | RegExp) => editor().page.locator('.notification-toast', { hasText: text }),
    /** The text of the Comments panel, and of the side bar's view. */
    rows: async () => (await editor().commentRows()).join('\n'),
    outline: async () => (await sideBar().locator('.monaco-list-row').allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim()),
    configure: (name: string, value: unknown) => editor().run((vscode, name, value) => vscode.workspace.getConfiguration().update(name, value, true), name, value),
    /** For a button that shows only under the pointer. */
    hoverAndPress: async (within: Locator, name: string) => {
      await within.hover();
      await press(within, name);
    },
    type: async (thread: Locator, text: string) => {
      await thread.getByText('Reply on GitHub…').first().click(); // 1.151 draws two if a refresh comes as the file opens
      await editor().page.keyboard.type(text);
    },
    /** The numbers of the lines that have something in the margin, or a mark on their code. */
    linesWith: (selector: string, leastWidth = 0) => editor().page.evaluate(({ selector, leastWidth }) => {
      type Element = { getBoundingClientRect(): { top: number; width: number }; textContent: string };
      const { document } = globalThis as unknown as { document: { querySelectorAll(selector: string): Element[] } };
      const boxes = [...document.querySelectorAll(`.editor-instance ${selector}`)].map((found) => found.getBoundingClientRect());
      const tops = boxes.filter(({ width }) => width >= leastWidth).map(({ top }) => top);
      return [...document.querySelectorAll('.editor-instance .line-numbers')]
        .filter((number) => tops.some((top) => Math.abs(top - number.getBoundingClientRect().top) < 5)).map(({ textContent }) => Number(textContent)).sort((a, b) => a - b);
    }, { selector, leastWidth }),
  };
}
