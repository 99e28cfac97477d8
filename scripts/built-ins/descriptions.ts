/** What each card says that is not measured. */
import type { BuiltInTask } from "../../src/inference/languages.js";

interface Description {
  purpose: string;
  training: string;
  credits: string[];
  cautions: string[];
}

const CREDITS = {
  encoders:
    "The encoders start from `intfloat/e5-small-v2` (MIT), `sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2` (Apache 2.0) and `FacebookAI/roberta-base` (MIT). The tasks share them, so every card's data shaped every built-in.",
  facebook:
    "Facebook posts and their reactions, gathered by Max Woolf (`minimaxir/interactive-facebook-reactions`, MIT) and in `rleun/FacebookCrawler`, which states no licence. The texts belong to their publishers.",
  sina: "Sina society news, gathered by Rao et al., with the votes of Sina's readers. No licence is stated.",
  goodNews: "GoodNewsEveryone's headlines (Bostan, Kim and Klinger, CC BY 4.0), without their labels.",
  portuguese:
    "Scored on Jorge Miguel Gomes' `LEG2022_MediaMonitor` (CC BY-NC-SA 4.0), and never trained on it.",
  goemotions: "GoEmotions: Reddit comments labelled by the raters of Demszky et al. (CC BY 4.0).",
  brighter: "BRIGHTER: short texts labelled by the annotators of Muhammad et al. (CC BY 4.0).",
  weibo: "SMP2020-EWECT: Weibo posts labelled by its annotators. No licence is stated.",
  xed: "XED's English subtitles (Öhman et al., CC BY 4.0), without their labels.",
  emoji:
    'Kaggle\'s "Tweets With Emoji". Its licence is unconfirmed. Our labels for these posts are model-labelled.',
  reddit:
    "Reddit posts, gathered by Chris Dary (`umbrae/reddit-top-2.5-million`, PDDL). The map from subreddits to topics is model-labelled.",
  huffpost:
    "HuffPost headlines, gathered by Rishabh Misra (CC BY 4.0). The sections' names are model-labelled.",
  chinese: "THUCNews (Sun et al.) and Toutiao (the CLUE benchmark) headlines. Their terms are unconfirmed.",
  sib: "SIB-200's parallel sentences (Adelani et al., CC BY-SA 4.0), without their labels.",
  tweeteval:
    "Scored on TweetEval's emotion task (Mohammad et al.; Barbieri et al.), and never trained on it.",
  xTopic: "Scored on X-Topic, labelled by the annotators of Antypas et al. (MIT), and never trained on it.",
} as const;

const OPENING_ONLY = "The encoders read a text's first 300 words or so. The word models read all of it.";

export const DESCRIPTIONS: Record<BuiltInTask, Description> = {
  reactions: {
    purpose:
      "`reactions-*` forecast how Facebook readers would share love, wow, haha, sad and angry among a story's reactions. `reactions-zh` has Sina's eight instead: touching, empathy, boredom, anger, amusement, sadness, surprise and warmness.",
    training:
      "They learned from Facebook posts of February 2016 to February 2017, nearly all in English, from headlines that the teacher labelled, and from model-labelled headlines in twelve languages. Only the Chinese word model learned from Sina's votes, on 547 articles.",
    credits: [
      CREDITS.facebook,
      CREDITS.sina,
      CREDITS.goodNews,
      CREDITS.huffpost,
      CREDITS.sib,
      CREDITS.portuguese,
      CREDITS.encoders,
    ],
    cautions: [
      "Its readers followed mostly American pages in 2016 and 2017. Names carry what they felt then, above all in politics. Later subjects are known only from model-labelled headlines.",
      "In other languages it forecasts how those readers would take the story. Local politics and humour are unknown to it: Portuguese readers in an election month laughed at nine posts in ten.",
      "A share is a share of reactions, not a count. It says nothing of reach, and likes are left out. Haha is often scorn.",
      "Sina's readers are those of its society pages in early 2012, where anger led the vote.",
      OPENING_ONLY,
      "It repeats its readers' biases about groups of people. Do not use it to judge a person or to hide a story.",
    ],
  },
  emotions: {
    purpose:
      "`emotions-*` read which of anger, disgust, fear, joy, sadness and surprise a post expresses, or that it is neutral.",
    training:
      "They learned from rated posts in twelve languages, from tweets that the teacher labelled, and from model-labelled posts with negation, sarcasm, slang and emoji.",
    credits: [
      CREDITS.goemotions,
      CREDITS.brighter,
      CREDITS.weibo,
      CREDITS.xed,
      CREDITS.emoji,
      CREDITS.tweeteval,
      CREDITS.encoders,
    ],
    cautions: [
      "Sarcasm that needs the thread, or knowledge of the world, is taken at face value. `--fast` misses most sarcasm and negation.",
      "Joy covers every warm feeling, thanks and amusement included, and anger covers annoyance and scorn.",
      "It reads what a text expresses, not what its writer feels. Do not use it to assess a person.",
    ],
  },
  topics: {
    purpose:
      "`topics-*` read whether a post is about art, movies, music, politics, sport, style, technology or travel, or is `other`.",
    training:
      "They learned from Reddit posts, news headlines, model-labelled tweets and posts, and texts that the teacher labelled.",
    credits: [
      CREDITS.reddit,
      CREDITS.huffpost,
      CREDITS.chinese,
      CREDITS.sib,
      CREDITS.emoji,
      CREDITS.xTopic,
      CREDITS.encoders,
    ],
    cautions: [
      "It gives one topic. A post on two splits its shares between them.",
      "Handles are not read, so a post whose only clue is whom it mentions gets `other`.",
      "For news, use `sections-*`.",
    ],
  },
  sections: {
    purpose:
      "`sections-*` file a news story under business, conflict, crime, disasters, entertainment, environment, health, lifestyle, politics, science, society, sport or technology.",
    training:
      "They learned from publishers' own sections where those match ours, from model-labelled news posts and headlines, and from headlines that the teacher labelled.",
    credits: [
      CREDITS.facebook,
      CREDITS.huffpost,
      CREDITS.chinese,
      CREDITS.goodNews,
      CREDITS.sib,
      CREDITS.encoders,
    ],
    cautions: [
      "Most of its labels are model-labelled, so its borders are not any one newsroom's.",
      "Disasters include accidents and severe weather; conflict, terrorism and the military; society, education, religion, rights and migration.",
      OPENING_ONLY,
    ],
  },
};
