// The tests that need real gh, the real coding agents and real VS Code.
import { programs, runOffline, setUp } from './real-programs.js';
import { testFilesIn, testing } from './steps.js';

setUp();
runOffline(testing(testFilesIn('extension/test/gh')), { TEST_GH: `${programs}/distribution/usr/bin/gh` });
runOffline(testing(testFilesIn('extension/test/gh')));
runOffline(testing(testFilesIn('extension/test/clients'), 1));
runOffline(testing(testFilesIn('extension/test/editor'), 1));
runOffline(testing(testFilesIn('extension/test/install'), 1)); // last and alone, as packing builds dist/ anew
