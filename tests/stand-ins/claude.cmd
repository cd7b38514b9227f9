@echo the tests run no real agent>&2
@exit /b 1
