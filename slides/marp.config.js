import { readFileSync } from 'node:fs';
import path from 'node:path';

const MEDIA_TYPES = { '.svg': 'image/svg+xml', '.png': 'image/png', '.jpg': 'image/jpeg' };

/** The marks on quoted code are comments, which Marp would take for speaker notes. */
const CODE_MARK = /^(source: \S+|sketch)$/;

/** The presenter's view keeps line breaks, and is narrower than the source. */
const unwrap = (note) => note.replace(/(?<!\n)\n(?!\n)/g, ' ');

/** Makes each deck one file that can be moved. An image that is not on the disk stops the conversion. */
function embedImages(markdown) {
  // Before Marp's own rule, which takes the address of a background.
  markdown.inline.ruler2.before('marpit_parse_image', 'embed_images', ({ tokens }) => {
    for (const image of tokens.filter(({ type }) => type === 'image')) {
      const file = path.resolve(import.meta.dirname, decodeURI(image.attrGet('src')));
      image.attrSet('src', `data:${MEDIA_TYPES[path.extname(file)]};base64,${readFileSync(file, 'base64')}`);
    }
  });
}

// An arrow, since Marp takes any other function for a class.
const engine = ({ marp }) => {
  const render = marp.use(embedImages).render.bind(marp);
  marp.render = (...input) => {
    const deck = render(...input);
    return { ...deck, comments: deck.comments.map((notes) => notes.filter((note) => !CODE_MARK.test(note)).map(unwrap)) };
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
