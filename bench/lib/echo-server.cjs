// The least that a server can be, on the runtime that the first argument names: it answers `initialize` and hover.
const hover = ({ position }) => ({ contents: `line ${position.line}` });

function onFeatures({ standalone }) {
  const server = ({ lsp }) => {
    lsp.addInitializer(() => ({ capabilities: { hoverProvider: true } }));
    lsp.onHover(hover);
    return () => {};
  };
  standalone({ name: 'bench', version: '1.0.0', servers: [server] });
}

function onConnection({ createConnection }) {
  const connection = createConnection();
  connection.onInitialize(() => ({ capabilities: { hoverProvider: true } }));
  connection.onHover(hover);
  connection.listen();
}

const starters = {
  Typewell: () => onFeatures(require('../../dist/lib/runtime/hosts/standalone.js')),
  '@aws/language-server-runtimes': () => onFeatures(require('@aws/language-server-runtimes/runtimes/standalone')),
  'vscode-languageserver': () => onConnection(require('vscode-languageserver/node')),
};
starters[process.argv[2]]();
