// Every fixture again, from the host's side of the protocol and in V8.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { builtFiles, Core } from '../../core/core.ts';
import { replay } from '../../core/replay.ts';
import { dist } from '../support/headless.ts';

const core = new Core(builtFiles(dist));
after(() => core.dispose());

for (const name of fs.readdirSync('testdata/fixtures')) {
  test(name, async () => {
    const read = (file) => fs.readFileSync(`testdata/fixtures/${name}/${file}`);
    const recording = JSON.parse(read('input.json'));
    const graph = fs.existsSync(`testdata/fixtures/${name}/graph.json.gz`) ? JSON.parse(gunzipSync(read('graph.json.gz'))) : [];
    const { handlers, unused } = replay(recording, graph);
    core.memory = recording.memory ?? {};
    assert.deepEqual(await core.run(recording.call, handlers), JSON.parse(read('expected.json')));
    assert.deepEqual(unused, []);
  });
}
