"""Routes for signing in and managing addresses."""

from django.urls import include, path

from accounts import views

urlpatterns = [
    path("link/<str:token>", views.sign_in_link, name="sign_in_link"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("login/code/", views.request_code, name="account_request_login_code"),
    path("login/code/confirm/", views.ConfirmCodeView.as_view(), name="account_confirm_login_code"),
    path("", include("allauth.account.urls")),
]
