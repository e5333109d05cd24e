// All that the page says, in English and in French.

export type Words = [english: string, french: string];

const words = {
  game: ['Game', 'Jeu'],
  language: ['Français', 'English'],
  theme: ['Light or dark', 'Clair ou sombre'],
  board: ['Board', 'Plateau'],
  play: ['Play', 'Jouer'],
  analyse: ['Analyse', 'Analyser'],
  depth: ['Search depth', 'Profondeur'],
  loading: ['Loading…', 'Chargement…'],
  black: ['Black', 'Noir'],
  white: ['White', 'Blanc'],
  red: ['Red', 'Rouge'],
  yellow: ['Yellow', 'Jaune'],
  players: ['Players', 'Joueurs'],
  youPlay: ['You play {0}', 'Vous jouez {0}'],
  twoPeople: ['Two people', 'Deux personnes'],
  twoComputers: ['Two computers', 'Deux ordinateurs'],
  level: ['Level', 'Niveau'],
  beginner: ['1 (beginner)', '1 (débutant)'],
  strongest: ['10 (full strength)', '10 (pleine force)'],
  ownBoard: ['As in this game', 'Celui de cette partie'],
  keys: ['Keys', 'Touches'],
  keypad: ['Keypad', 'Pavé numérique'],
  newGame: ['New game', 'Nouvelle partie'],
  undo: ['Undo', 'Annuler'],
  hint: ['Hint', 'Conseil'],
  hinted: ['Hint: {0}.', 'Conseil : {0}.'],
  pass: ['Pass', 'Passer'],
  toPlay: ['{0} to play.', '{0} a le trait.'],
  thinking: ['{0} is thinking…', '{0} réfléchit…'],
  played: ['{0} played {1}.', '{0} a joué {1}.'],
  passed: ['{0} passes.', '{0} passe.'],
  wins: ['{0} wins{1}.', '{0} gagne{1}.'],
  drawn: ['The game is drawn{0}.', 'Match nul{0}.'],
  empty: ['empty', 'vide'],
  wall: ['no cell', 'hors jeu'],
  legal: ['legal move', 'coup permis'],
  movable: ['can move', 'peut jouer'],
  last: ['last move', 'dernier coup'],
  forbidden: ['forbidden', 'interdit'],
  winning: ['winning line', 'ligne gagnante'],
  score: ['score', 'score'],
  exact: ['exact', 'exact'],
  illegal: ['No move goes to {0}.', 'Aucun coup ne mène en {0}.'],
  whichMove: ['Which move?', 'Quel coup ?'],
  cancel: ['Cancel', 'Fermer'],
  first: ['To the start', 'Au début'],
  back: ['One move back', 'Coup précédent'],
  forward: ['One move on', 'Coup suivant'],
  end: ['To the end', 'À la fin'],
  moves: ['Moves', 'Coups'],
  move: ['Move {0}: {1}', 'Coup {0} : {1}'],
  better: ['{0} was better', '{0} était meilleur'],
  trying: ['Trying {0}', 'Essai : {0}'],
  return: ['Back to the game', 'Revenir à la partie'],
  playHere: ['Play from here', "Jouer d'ici"],
  atDepth: ['Depth {0}, for {1}. = is exact.', 'Profondeur {0}, pour {1}. = est exact.'],
  solved: ['All exact, for {0}.', 'Tout est exact, pour {0}.'],
  distances: [
    'W5 wins in five plies; L4 loses in four.',
    'W5 gagne en cinq demi-coups ; L4 perd en quatre.',
  ],
  graph: [
    'The lead of {0}, move by move. A dot is a mistake.',
    "L'avance de {0}, coup par coup. Un point est une faute.",
  ],
  measure: ['Measure this position', 'Mesurer cette position'],
  aboutDepth: [
    'What each depth costs in this browser, until one takes a second: for minimax, for plain alpha-beta, and for the engine. All three find the same score.',
    "Le coût de chaque profondeur dans ce navigateur, jusqu'à une seconde : pour minimax, pour l'alpha-bêta simple et pour le moteur. Tous trois trouvent le même score.",
  ],
  algorithm: ['Algorithm', 'Algorithme'],
  plies: ['Depth', 'Profondeur'],
  value: ['Score', 'Score'],
  nodes: ['Nodes', 'Nœuds'],
  seconds: ['Seconds', 'Secondes'],
  minimax: ['minimax', 'minimax'],
  plain: ['alpha-beta', 'alpha-bêta'],
  alphabeta: ['engine', 'moteur'],
  open: ['Open…', 'Ouvrir…'],
  save: ['Save', 'Enregistrer'],
  format: ['Format', 'Format'],
  record: ['damier record', 'partie damier'],
  transcript: ['list of moves', 'liste de coups'],
  link: ['Copy link', 'Copier le lien'],
  copied: ['The link to this game is copied.', 'Le lien de cette partie est copié.'],
  openTitle: ['Open a game', 'Ouvrir une partie'],
  paste: ['Paste moves, a board or a record', 'Collez des coups, un plateau ou une partie'],
  file: ['Or choose a file', 'Ou choisissez un fichier'],
  read: ['Open', 'Ouvrir'],
  filter: ['Find a player or a number', 'Chercher un joueur ou un numéro'],
  games: ['Games', 'Parties'],
  pasted: ['The text', 'Le texte'],
  unreadable: ['{0} cannot be read: {1}', '{0} est illisible : {1}'],
  tooLarge: ['it is over the limit of 64 MB', 'la limite est de 64 Mo'],
  badLink: ['This link cannot be opened: {0}', "Ce lien ne peut pas s'ouvrir : {0}"],
  noSuch: ['there is no {0} “{1}”', '{0} « {1} » est inconnu'],
  failed: ['Something went wrong: {0}', 'Une erreur est survenue : {0}'],
};

export type Key = keyof typeof words;
export const isKey = (text: string): text is Key => Object.hasOwn(words, text);

export const isFrench = () => document.documentElement.lang === 'fr';
export const inLanguage = (both: readonly string[]) => both[isFrench() ? 1 : 0] ?? '';

/** The text for `key`, with `{0}`, `{1}`… filled in. */
export function t(key: Key, ...values: (string | number)[]): string {
  return inLanguage(words[key]).replace(/\{(\d)\}/g, (_, place: string) =>
    String(values[Number(place)]),
  );
}

/** Fills in the fixed parts of the page: `data-text` as text, and `data-label` as a name. */
export function translate(): void {
  for (const element of document.querySelectorAll<HTMLElement>('[data-text], [data-label]')) {
    const { text = '', label = '' } = element.dataset;
    if (isKey(text)) element.textContent = t(text);
    if (isKey(label)) element.setAttribute('aria-label', t(label));
    if (isKey(label) && element instanceof HTMLButtonElement) element.title = t(label);
  }
}
