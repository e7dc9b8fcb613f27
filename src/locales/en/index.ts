import { files } from './files';
import { notes } from './notes';

export const en = { files, notes };
