// The script of show.Play, show.Animate and show.Explore. Each output holds it, so it leaves data to data.js.
import css from './players.css';
import {framesPlayer} from './frames.js';
import {gamePlayer} from './game.js';
import {install} from './start.js';

install('lectern-players', css, {game: gamePlayer, frames: framesPlayer}, 1);
