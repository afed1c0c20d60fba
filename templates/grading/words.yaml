# Words on a feedback sheet, by the exam's language. Any other language gets English.
en:
  feedback: Feedback
  part: Part
  yours: Your answer
  right_answer: Right answer
  so_far: Some parts are not marked yet, so this total may rise.
  scaled: A question of your paper was dropped, so your total is scaled up to match the others.
  is_carried: Credited because it follows from your earlier answer.
  is_accepted: This answer was accepted too.
  is_full_marks: Everyone gets the points for this part.
  is_dropped: This part does not count.
  is_review: Not marked yet.
  is_unmarked: Not marked yet.
de:
  feedback: Rückmeldung
  part: Teil
  yours: Ihre Antwort
  right_answer: Richtige Antwort
  so_far: Einige Teile sind noch nicht bewertet; die Summe kann noch steigen.
  scaled: Eine Ihrer Aufgaben wurde gestrichen; Ihre Summe ist entsprechend hochgerechnet.
  is_carried: Als Folgefehler angerechnet, da es aus Ihrer früheren Antwort folgt.
  is_accepted: Auch diese Antwort wurde anerkannt.
  is_full_marks: Alle erhalten die Punkte für diesen Teil.
  is_dropped: Dieser Teil zählt nicht.
  is_review: Noch nicht bewertet.
  is_unmarked: Noch nicht bewertet.
fr:
  feedback: Correction
  part: Partie
  yours: Votre réponse
  right_answer: Bonne réponse
  so_far: Certaines parties ne sont pas encore notées ; ce total peut augmenter.
  scaled: Une de vos questions a été retirée ; votre total est ramené au même barème que les autres.
  is_carried: Accepté, car cela découle de votre réponse précédente.
  is_accepted: Cette réponse a aussi été acceptée.
  is_full_marks: Tout le monde reçoit les points de cette partie.
  is_dropped: Cette partie ne compte pas.
  is_review: Pas encore noté.
  is_unmarked: Pas encore noté.
es:
  feedback: Corrección
  part: Apartado
  yours: Tu respuesta
  right_answer: Respuesta correcta
  so_far: Algunos apartados aún no están calificados; este total puede subir.
  scaled: Se anuló una de tus preguntas; tu total se ha ajustado a la escala de los demás.
  is_carried: Se acepta porque se deduce de tu respuesta anterior.
  is_accepted: Esta respuesta también se ha aceptado.
  is_full_marks: Todos reciben los puntos de este apartado.
  is_dropped: Este apartado no cuenta.
  is_review: Aún sin calificar.
  is_unmarked: Aún sin calificar.
