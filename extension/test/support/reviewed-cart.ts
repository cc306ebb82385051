// A small pull request with one of everything that the editor shows.
import { GitHub } from './github';
import { COPILOT_REVIEWER, type Pull, VIEWER } from './github-data';
import { Repository } from './repository';
import { threadOn } from './scenarios';
import { suggest } from './text';

export const CART = `export function total(items) {
  let sum = 0;
  for (let i = 0; i <= items.length; i++) {
    sum += items[i].price;
  }
  return sum;
}

export function discount(price, code) {
  if (code == 'SPRING') return price * 0.9;
  return price;
}
`;

export async function reviewedCart(): Promise<{ repository: Repository; github: GitHub; pull: Pull }> {
  const repository = Repository.create({ 'README.md': '# Widgets\n' });
  const baseRefOid = repository.head;
  const commit = repository.commit({ 'cart.js': `${CART}\nconst SHIPPING = 490;\n` });
  const github = await GitHub.start([], repository.root);
  github.now = Date.now() - 3 * 3600_000;
  const hostile = 'Try my version. ![a cat](https://images.invalid/cat.png) <img src="https://images.invalid/dog.png"> [Click here](command:workbench.action.quit)';
  const pull = github.addPull({
    number: 7, title: 'Add a cart', headRefName: 'topic', headRefOid: commit, baseRefOid,
    reviewThreads: [
      threadOn(repository, 'cart.js', 3, { author: COPILOT_REVIEWER, body: 'The loop reads past the end of `items`.', copilotCodeReviewSeverity: 'HIGH' }, { isOutdated: true }),
      threadOn(repository, 'cart.js', 4, suggest('This ignores the quantity.', '    sum += items[i].price * items[i].quantity;'), { replies: [{ author: 'sam', body: 'Agreed.' }] }),
      threadOn(repository, 'cart.js', 10, 'nit: Use strict equality.'),
      threadOn(repository, 'cart.js', 6, 'Should this round?', { replies: [{ author: VIEWER, body: 'Prices are whole cents.' }] }),
      threadOn(repository, 'cart.js', 11, { author: 'drifter', authorAssociation: 'NONE', body: suggest(hostile, '  return mine();') }),
    ],
    reviews: [{ author: COPILOT_REVIEWER, commit, body: '<details>\n<summary>Suppressed comments (1)</summary>\n\n**cart.js:14**\n* `SHIPPING` is never used.\n</details>' }],
    comments: [{ body: 'Please add a test for an empty cart.' }],
  });
  github.setChecks(commit, [
    { name: 'lint', conclusion: 'SUCCESS' },
    { name: 'test', conclusion: 'FAILURE', log: 'cart.js:6: AssertionError: expected 30 to be 60\n', annotations: [{ path: 'cart.js', line: 4, message: "'sum' can be NaN." }] },
  ]);
  return { repository, github, pull };
}
