import { readFileSync } from 'node:fs';
import path from 'node:path';

const MEDIA_TYPES = { '.svg': 'image/svg+xml', '.png': 'image/png', '.jpg': 'image/jpeg' };

/** The marks on quoted code are comments, which Marp would take for speaker notes. */
const CODE_MARK = /^(source: \S+|sketch)$/;

/** Makes each deck one file that can be moved. An image that is not on the disk stops the conversion. */
function embedImages(markdown) {
  const renderImage = markdown.renderer.rules.image;
  markdown.renderer.rules.image = (tokens, index, ...rest) => {
    const file = path.resolve(import.meta.dirname, decodeURI(tokens[index].attrGet('src')));
    tokens[index].attrSet('src', `data:${MEDIA_TYPES[path.extname(file)]};base64,${readFileSync(file, 'base64')}`);
    return renderImage(tokens, index, ...rest);
  };
}

// An arrow, since Marp takes any other function for a class.
const engine = ({ marp }) => {
  const render = marp.use(embedImages).render.bind(marp);
  marp.render = (...input) => {
    const deck = render(...input);
    return { ...deck, comments: deck.comments.map((notes) => notes.filter((note) => !CODE_MARK.test(note))) };
  };
  return marp;
};

export default {
  engine,
  themeSet: 'theme.css',
  lang: 'en',
  // By default, emoji and the fonts for formulas come from the network.
  options: { emoji: { shortcode: false, unicode: false }, math: false, markdown: { breaks: false } },
};
