// Writes the table of tools into package.json, and the agent's text into the skill.
import { readFileSync, writeFileSync } from 'node:fs';
import { type Manifest, withTools } from '../extension/toolbox/manifest';
import { SKILL, skillFile } from '../extension/toolbox/skill';

writeFileSync('package.json', `${JSON.stringify(withTools(JSON.parse(readFileSync('package.json', 'utf8')) as Manifest), undefined, 2)}\n`);
writeFileSync(SKILL.path, skillFile(readFileSync('example-agent.md', 'utf8')));
