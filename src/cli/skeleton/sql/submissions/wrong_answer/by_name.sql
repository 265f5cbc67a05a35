SELECT name, COUNT(*) AS books
FROM authors JOIN books ON books.author_id = authors.id
GROUP BY name
HAVING COUNT(*) >= 2
ORDER BY COUNT(*) DESC;
