// A newcomer's first minutes, by clicking, in each version of VS Code.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Editor, until } from '../support/editor.ts';
import { reviewedCart } from '../support/reviewed-cart.ts';

for (const version of ['newest', 'next', 'oldest']) {
  test(`${version}: the walkthrough's steps are ticked only as the check passes`, async (t) => {
    const { github, repository } = await reviewedCart();
    t.after(github.stop);
    const editor = await Editor.start({ folder: repository.root, version, env: { ...github.env, GH_TOKEN: undefined }, settings: { 'comments.openView': 'never' } });
    t.after(editor.stop);
    const { page } = editor;
    const setGhPath = (value) => editor.run((vscode, value) => vscode.workspace.getConfiguration('reviewReader').update('ghPath', value, true), value);
    const ticked = (count) => until(`${count} ticks`, async () => await page.locator('.getting-started-step .codicon.complete').count() === count, 20);
    const told = (words) => page.locator('.notification-toast', { hasText: words }).waitFor();
    async function press(id, name) {
      await editor.clearNotifications();
      const step = page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
      if (!/expanded/.test(await step.getAttribute('class'))) await step.locator('.step-title').click();
      await step.locator('.monaco-button', { hasText: name }).click();
    }

    await setGhPath('/nowhere/gh');
    await editor.command('workbench.action.closeAuxiliaryBar');
    await until('the walkthrough', async () => {
      await editor.run((vscode) => vscode.commands.executeCommand('workbench.action.openWalkthrough', 'local.copilot-review-reader#start'));
      await page.locator('.getting-started-step', { hasText: 'Install the GitHub CLI' }).waitFor({ timeout: 3000 });
      return true;
    });
    for (const [id, name] of [['resolve', 'List What Is Open'], ['read', 'Show Review Comments'], ['gh', 'Check gh']]) {
      await press(id, name);
      await told(/was not found.*install it/);
      await ticked(0);
    }

    await setGhPath('');
    await press('gh', 'Check gh');
    await told(/is installed.*not logged in; run `gh auth login`/);
    await ticked(1);
    // 1.96's server loads its web views from the internet.
    if (version !== 'oldest') await page.frameLocator('iframe.webview').frameLocator('#active-frame').getByText('brew install gh').waitFor();
    await editor.screenshot(`${version}-walkthrough-logged-out`);

    fs.writeFileSync(path.join(github.configDir, 'hosts.yml'), 'github.com:\n  user: viewer\n  oauth_token: gho_madeup\n');
    await page.locator('.notification-toast').getByRole('button', { name: 'Check Again' }).click();
    await told('You are logged in to github.com as viewer.');
    await ticked(2);
    await press('login', 'Check the Login');
    await told('You are logged in');
    await page.locator('.statusbar-item', { hasText: '6 unanswered' }).waitFor();

    github.intercept = ({ query }) => query.includes('reviewThreads') ? { status: 500, body: { message: 'Down.' } } : undefined;
    await press('read', 'Show Review Comments');
    await page.locator('.view-line', { hasText: 'The comments could not be read' }).waitFor();
    await sleep(1000);
    await ticked(2);
    github.intercept = () => undefined;
    await press('read', 'Show Review Comments');
    await ticked(3);
    await until('the comments', () => editor.run((vscode) => vscode.workspace.textDocuments.some((shown) => shown.getText().includes('This ignores the quantity'))), 20);
    assert.doesNotMatch(await page.locator('body').innerText(), /madeup/);
    await editor.screenshot(`${version}-walkthrough-read`);

    await editor.run((vscode) => vscode.commands.executeCommand('workbench.action.openWalkthrough', 'local.copilot-review-reader#start'));
    await page.locator('.statusbar-item', { hasText: '6 unanswered' }).waitFor();
    await press('resolve', 'List What Is Open');
    await page.locator('.quick-input-list').getByText('Run the Review Resolver').waitFor();
    await page.keyboard.press('Escape');
    await ticked(4);

    await press('hook', 'Keep Agents Going Until Ready');
    await told('is now sent back to work');
    await ticked(5);
    await editor.screenshot(`${version}-walkthrough-hook`);
    const file = path.join(editor.home, '.copilot/hooks/review-reader-vscode.json');
    const [{ command }] = JSON.parse(fs.readFileSync(file, 'utf8')).hooks.Stop;
    fs.writeFileSync(`${editor.home}/chat.jsonl`, JSON.stringify(await editor.tool('getStatus', { follow: true })));
    const stopping = promisify(execFile)('/bin/sh', ['-c', command], { env: { ...github.env, GH_TOKEN: undefined, HOME: editor.home } });
    stopping.child.stdin.end(JSON.stringify({ session_id: 'A', transcript_path: `${editor.home}/chat.jsonl` }));
    assert.equal(JSON.parse((await stopping).stdout).decision, 'block', 'it needs no PATH');
    await page.locator('.notification-toast').getByRole('button', { name: 'Undo' }).click();
    await until('the way back', () => !fs.existsSync(file), 20);
  });
}
