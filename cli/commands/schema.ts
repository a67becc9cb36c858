import { editorSchema } from '../../intent/json-schema.ts';
import { PROVIDERS } from '../../parts/index.ts';
import { EXIT, type Command } from '../command.ts';
import { printJson } from '../terminal.ts';

export const command: Command = {
  usage: 'schema',
  example: 'capifold schema > capifold.schema.json',
  options: {},
  mostWords: 0,
  run() {
    printJson(editorSchema(PROVIDERS));
    return EXIT.fine;
  },
};
