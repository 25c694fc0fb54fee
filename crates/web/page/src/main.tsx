import '@lichess-org/chessground/assets/chessground.base.css';
import '@lichess-org/chessground/assets/chessground.cburnett.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/board.css';
import './styles/moves.css';
import './styles/analysis.css';
import './styles/coach.css';
import './styles/library.css';

import { render } from 'preact';
import { App } from './app';
import { acceptFiles } from './library/open';
import { adoptKey } from './server/key';
import { connect } from './server/socket';

await adoptKey();
connect();
acceptFiles();
render(<App />, document.body);
