// All the players, with those that draw data: of show.Value, and of a traced cell.
import dataCSS from './data.css';
import css from './players.css';
import {framesPlayer} from './frames.js';
import {gamePlayer} from './game.js';
import {install} from './start.js';
import {tracePlayer} from './trace.js';
import {valuesPicture, valuesPlayer} from './values.js';

install(
  'lectern-data',
  css + dataCSS,
  {
    game: gamePlayer,
    frames: (host, film) => framesPlayer(host, film, valuesPicture),
    values: valuesPlayer,
    trace: tracePlayer
  },
  2
);
