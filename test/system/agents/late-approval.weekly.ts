import { describeLateAnswer } from './late-answer';

// Past the ten-minute default timeouts of Claude Code and Codex too. The weekly workflow runs this.
describeLateAnswer(610);
