import { join } from 'node:path';
import { run } from './code-cache';

// Node has resolved the link through which npm installs the command, so this is the real folder.
run(join(__dirname, 'lib', 'main.js'));
