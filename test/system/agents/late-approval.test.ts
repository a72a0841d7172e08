import { describeLateAnswer } from './late-answer';

// Past the default timeouts of Copilot (30 s) and Gemini CLI (60 s).
describeLateAnswer(65);
