// Writes the table of tools into package.json.
import { readFileSync, writeFileSync } from 'node:fs';
import { type Manifest, withTools } from '../extension/toolbox/manifest';

writeFileSync('package.json', `${JSON.stringify(withTools(JSON.parse(readFileSync('package.json', 'utf8')) as Manifest), undefined, 2)}\n`);
